# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash
# What the checks of the builder share. They work in $work, on a list called t.list.c.
# shellcheck source=tests/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

includes=("-I$top/freestanding/include" "-I$top/kunit/suites" -I.)
cc=(gcc -Wall -Wextra -Werror "${includes[@]}")
cd "$work" || exit
"${cc[@]}" -fsanitize=undefined -fno-sanitize-recover -c "$top/freestanding/tools/freeze.c"
gcc freeze.o -lubsan -o builder

cat >key.h <<'EOF'
#pragma once
#include <keymix/key.h>
KEYMIX_KEY(op, (uint8_t, kind, 5), (int16_t, index, 12), (uint8_t, dtype, 6));
KEYMIX_KEY(one, (int64_t, all, 64));
KEYMIX_KEY(fdb, KEYMIX_BYTES(mac, 6), (uint16_t, vlan, 12), KEYMIX_STRING(name, 8));
#ifdef __arm__
#define BASE 7
enum { FIRST = 1 };
#define ON_ARM(entry) entry
#else
#define BASE 8
enum { FIRST = 2 };
#define ON_ARM(entry)
#endif
struct padded { char c; void *p; };
EOF

# generate LIST [COMPILER...]: what a build does to write table.inc.
generate() {
	local compiler=("${@:2}")
	rm -f table.inc
	[ $# != 1 ] || compiler=("${cc[@]}")
	"${compiler[@]}" "${includes[@]}" -c "$1" -o list.o && ./builder --object list.o table.inc
}

# write_list: t.list.c gets the text on standard input, from line 3 on.
write_list() { { printf '#include <keymix/freeze.h>\n#include "key.h"\n' && cat; } >t.list.c; }

# freeze [COMPILER...]: both.
# shellcheck disable=SC2120
freeze() { write_list && generate t.list.c "$@"; }

# table KEY ENTRIES: the text of a table t, whose entries start on line 4 of a list.
table() {
	case $1 in
	STRINGS*) echo "KEYMIX_FREEZE_$1(t, uint16_t)" ;;
	*) echo "KEYMIX_FREEZE(t, $1, uint16_t)" ;;
	esac
	printf '%s\nKEYMIX_FREEZE_END\n' "$2"
}

# user STATEMENTS: a program that has table.inc, and whose FIND() is -1 on a miss.
user() {
	cat <<-EOF
		#include <assert.h>
		#include "key.h"
		#include "table.inc"
		#define FIND(table, key, ...) __extension__({ struct key k; table##_value_t v; \\
			assert(!key##_pack(&k, __VA_ARGS__)); table##_find(&table, &k, &v) ? v : -1; })
		#define WORD(table, text) __extension__({ table##_value_t v; \\
			table##_find(&table, text, sizeof(text) - 1, &v) ? v : -1; })
		int main(void) { $1; return 0; }
	EOF
}

# holds STATEMENTS FLAG...: that program builds, and runs.
holds() {
	user "$1" >user.c
	"${cc[@]}" "${@:2}" user.c -o user && ./user
}
