# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The programs beside this file, which have several sources. Use it with TARGET=host.

include freestanding/ports/build.mk

here := $(out)/tests/quality
$(here)/compare.elf: $(here)/distinct.o
$(here)/statistics.elf: $(here)/distinct.o $(here)/routes.o
$(here)/statistics.elf: private link += -lm
