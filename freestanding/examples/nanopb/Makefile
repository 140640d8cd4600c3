# SPDX-License-Identifier: GPL-2.0-only OR MIT
# "make" runs the example, and "make test" the tests of hash_message.c.
# They need Debian's nanopb, libnanopb-dev and protobuf-compiler.

top := ../../..
out := $(top)/build/nanopb
CFLAGS := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
# Where Debian 13 has pb.h. On Debian 12 it is on the default path.
NANOPB_INCLUDE := /usr/include/nanopb
core := $(addprefix ../../src/,seed.c bytes64.c record64.c wire.c)
headers := $(wildcard ../../include/keymix/*.h ../../include/keymix/*/*.h ../../src/*.h)

.PHONY: run test
.SECONDARY:

run: $(out)/rewriter
	@$<

test: $(out)/test
	@$<

$(out)/rewriter: main.c $(out)/rewriter_v1.pb.c $(out)/rewriter_v2.pb.c
$(out)/test: hash_message_test.c $(out)/sorts.pb.c $(top)/kunit/standin/main.c \
	../../ports/host/port.c
$(out)/rewriter $(out)/test: hash_message.c hash_message.h $(core) $(headers)
	$(CC) -Wall -Wextra -Werror $(CFLAGS) -I../../include -I$(out) -I../../ports \
		-I$(top)/kunit/standin -I$(NANOPB_INCLUDE) $(filter %.c,$^) -lprotobuf-nanopb -o $@

# With these bounds, strings and repeated fields are static and not callbacks.
$(out)/%.pb.c: %.proto
	mkdir -p $(@D)
	nanopb_generator.py --quiet -s max_size:32 -s max_count:4 -D $(@D) $<
