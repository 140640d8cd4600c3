# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The example's headers, for ports/build.mk.

import_example := freestanding/examples/import
importer := freestanding/tools/keymix-import $(wildcard freestanding/tools/keymix_import/*.py)

$(out)/$(import_example)/main.o: $(out)/$(import_example)/vehicle.h $(out)/$(import_example)/board.h

$(out)/$(import_example)/vehicle.h: $(import_example)/vehicle.dbc $(importer)
	mkdir -p $(@D)
	freestanding/tools/keymix-import $< --prefix car -o $@

$(out)/$(import_example)/board.h: $(import_example)/board.svd $(importer)
	mkdir -p $(@D)
	freestanding/tools/keymix-import $< --prefix board --only 'timer*' -o $@
