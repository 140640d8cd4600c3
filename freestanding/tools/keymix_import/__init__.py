# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""The modules of keymix-import. They are no API, and may change in any release.

command          the command line, and the files that it reads and writes
report           what the user chose, and what could not be imported
names, header    C names, and C text
xml_text         XML, for the formats of both kinds

dbc_statements   a DBC file's statements, one to a line
dbc_load         gives those to canmatrix
can_load         runs canmatrix on any format, and lists what it left out as can_losses
can_read         what canmatrix read, checked, as can_model
can_layouts      the layouts of a message: a multiplexer's cases, and signals that overlap
can_scale        a signal's factor, offset and range as integers
can_header       the header of a CAN database

svd_tree         an SVD file's elements, with derivedFrom followed
svd_read         those elements, checked, as svd_model
svd_header       the header of an SVD file
"""
