#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What the suites compare with: the model's known values and other systems' vectors.
# shellcheck source=tests/firmware/lib.sh
. "$(dirname "$0")/../firmware/lib.sh"

# is_current GENERATOR: what it writes is what kunit/suites holds.
is_current() {
	local file
	rm -f "$work"/*.inc
	python3 -B "$1" "$work"
	for file in "$work"/*.inc; do
		cmp "$file" "kunit/suites/${file##*/}" || die "out of date: $1 kunit/suites"
	done
}
check "the committed known values are the model's" is_current tests/model/known.py
check "the stored tables of formats 3 to 5 are as docs/formats.md says" \
	python3 -B tests/model/frozen.py kunit/suites/tables/seeded/tables.inc
check "the committed interop tests are the tables' rows" is_current tests/vectors/translate.py

floats_agree() {
	build host build/host/tests/vectors/floats.elf
	build/host/tests/vectors/floats.elf 251
}
check "a C# float widens as this machine widens it" floats_agree

long_inputs_count() {
	build host build/host/tests/vectors/long_inputs.elf
	build/host/tests/vectors/long_inputs.elf
}
check "every byte of an input of 2^32 + 5 counts" long_inputs_count

# arguments_arrive_whole COMPILER...: as installed, the headers are in a system directory.
arguments_arrive_whole() {
	local source=tests/vectors/arguments.c
	build host build/host/libkeymix.a
	"$@" -O2 -Warray-bounds -isystem freestanding/include $source -xnone build/host/libkeymix.a \
		-o "$work/arguments" 2>"$work/warnings"
	"$work/arguments"
	diff <(grep -n 'WARNS \*/' $source | cut -d: -f1) \
		<(grep -oP "^$source:\K\d+(?=:\d+: (warning|note: in expansion))" "$work/warnings" | sort -nu)
	if grep array-bounds "$work/warnings"; then die "a false warning"; fi
}
for compiler in {gcc,clang}" -xc -std=c11" {g++,clang++}" -xc++ -std=c++11"; do
	read -ra words <<<"$compiler"
	check "${words[0]}: a float hashes as its bits, and lost bits or errors warn by default" \
		arguments_arrive_whole "${words[@]}"
done

# unset_seed_stops EXPRESSION: the program runs if it sets the seed, and otherwise traps.
unset_seed_stops() {
	local status=0
	gcc -Ifreestanding/include -xc - -xnone build/host/libkeymix.a -o "$work/unset" <<-END
		#include <keymix/record.h>
		static struct keymix_seed seed;
		static struct keymix32_set set = { .seed = &seed };
		int main(int count, char **words)
		{
			if (count > 1)
				keymix_seed_init(&seed, 0);
			return !$1;
		}
	END
	"$work/unset" set
	(ulimit -c 0 && "$work/unset") || status=$?
	[ $status -gt 128 ]
}
for call in 'keymix64_hash("key", 3, &seed)' 'keymix32_hash("a longer key", 12, &seed)' \
	'keymix32_set_end(&set)'; do
	check "${call%%(*} stops at a seed that was never set" unset_seed_stops "$call"
done

# hash_on_avr TEXT: Arduino's F() gives a pointer to that class.
hash_on_avr() {
	avr-g++ -std=gnu++11 -fpermissive -Os -mmcu=atmega328p -Ifreestanding/include -fsyntax-only -xc++ - <<-END
		#include <keymix/keymix.h>
		KEYMIX_KEY(tag, (uint8_t, n, 4), KEYMIX_BYTES(name, 4));
		KEYMIX_LAYOUT(frame, 4, KEYMIX_NETWORK, KEYMIX_BYTES_AT(name, 0, 4));
		void use(const __FlashStringHelper *flash, keymix_seed *seed, keymix32 *h, tag *k, frame *f,
			 keymix64_stream *stream, keymix32_record *record) { $1; }
	END
}
allowed=
for call in 'keymix32_hash(@, 0, seed)' 'keymix32_bytes(h, @, 0)' \
	'keymix64_stream_add(stream, @, 0)' 'keymix32_record_bytes(record, 1, @, 0, true)' \
	'tag_pack(k, 1, @)' 'tag_set_name(k, @)' 'tag_from_bytes(k, @, 5)' 'frame_unpack(f, @, 4)' \
	'frame_set_name(seed, @)' 'KEYMIX_PACK_FIELDS(frame, seed, 4, .name = @)'; do
	check "avr: ${call%%(*} refuses text in flash" \
		fails_with 'leave out the F' hash_on_avr "${call/@/flash}"
	allowed+="${call/@/\"pump\"}; ${call/@/NULL}; ${call/@/(void *)seed};"
done
check "avr: those calls take any other pointer" hash_on_avr "$allowed"
