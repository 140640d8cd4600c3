#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Mistakes with maps that must stop the build or warn, and declarations that must build.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

compilers=("gcc -xc -std=c11" "clang -xc -std=c11" "g++ -xc++ -std=c++11")

# compile COMPILER SOURCE [FLAG...]
compile() {
	printf '#include <keymix/pool.h>\nKEYMIX_KEY(op, (uint8_t, kind, 5));\n%s\n' "$2" >"$work/user.c"
	# shellcheck disable=SC2086 # the compiler comes with its flags
	$1 -Ifreestanding/include -S -o /dev/null "${@:3}" "$work/user.c"
}

# first_error_is PATTERN SOURCE [COMPILER...]: and gcc prints at most 60 lines.
first_error_is() {
	local cc chosen=("${@:3}")
	for cc in "${chosen[@]:-${compilers[@]}}"; do
		if compile "$cc" "$2" 2>"$work/errors"; then die "$cc accepts it"; fi
		cat "$work/errors"
		grep -m 1 'error' "$work/errors" | grep -E "keymix.*$1"
		[[ $cc != gcc* ]] || [ "$(wc -l <"$work/errors")" -le 60 ]
	done
}

for declaration in 'KEYMIX_MAP(m, @, int)' 'KEYMIX_SET(m, @)' 'KEYMIX_CACHE(m, @, int)'; do
	check "${declaration/@/struct op} stops the build" \
		first_error_is 'without the word struct' "${declaration/@/struct op};"
	check "${declaration/@/opp} stops the build" \
		first_error_is 'declared_by_KEYMIX_KEY' "${declaration/@/opp};"
done
check "a plain struct as a key stops the build" first_error_is 'declared_by_KEYMIX_KEY' \
	'struct mine { char a; int b; }; KEYMIX_SET(m, mine);'
for capacity in 0 -1 0x100000005; do
	check "storage for $capacity keys stops the build" first_error_is 'capacity from 1 to' \
		"KEYMIX_SET(m, op); KEYMIX_MAP_STORAGE(m, $capacity) *storage;"
done
check "a value that is aligned to 16 stops the build" first_error_is 'aligned to more than 8' \
	'typedef int wide __attribute__((aligned(16))); KEYMIX_MAP(m, op, wide);'
incomplete_value_is_named() {
	if compile "${compilers[0]}" 'KEYMIX_MAP(m, op, struct later);' 2>"$work/errors"; then false; fi
	grep -m 1 error "$work/errors" | grep keymix_define_the_value_type_before_the_map
	[ "$(wc -l <"$work/errors")" -le 60 ]
}
check "a value type that is not defined yet stops the build" incomplete_value_is_named
check "a map under #pragma pack stops the build" first_error_is '#pragma pack' \
	$'#pragma pack(1)\nKEYMIX_MAP(m, op, int);'
check "a C++ value with a copy constructor of its own stops the build" \
	first_error_is 'values of map m' 'struct v { v(const v &); }; KEYMIX_MAP(m, op, v);' \
	"${compilers[2]}"

check "a value type may have a comma, and storage may say struct" compile "${compilers[2]}" \
	'template <int, int> struct v {}; KEYMIX_MAP(m, op, v<1, 2>); KEYMIX_MAP_STORAGE(struct m, 8) s;'

calls=('m_init(m, 0, 0, 0)' 'm_insert(m, k, v)' 'm_set(m, k, v)' 'm_at_or_insert(m, k, v, &v)'
	'm_take(m, k, v)' 'm_copy(m, m)' 'm_put(m, k, v, k, v)' 's_add(s, k)'
	'm_remove(m, k)' 'm_clear(m)' 's_remove(s, k)' 'keymix_pool_remove(p, 0)'
	'keymix_pool_init(p, 0, 0, 0)' 'keymix_pool_insert(p, 0, v)' 'keymix_pool_copy(p, p)')
each_ignored_error_warns() {
	local cc source='KEYMIX_CACHE(m, op, int); KEYMIX_SET(s, op);
		void f(struct m *m, struct s *s, struct keymix_pool *p, struct op *k, int *v) {'
	for cc in "${compilers[@]}"; do
		compile "$cc" "$source $(printf '%s;\n' "${calls[@]}") }" 2>&1 | tee "$work/warnings"
		[ "$(grep -c 'Wunused-result' "$work/warnings")" = ${#calls[@]} ]
	done
}
check "each ignored error warns by default" each_ignored_error_warns

strict=(-O2 -Wall -Wextra -Wconversion -Wshadow -Wcast-align -pedantic -Werror)
uses='KEYMIX_CACHE(m, op, value); KEYMIX_SET(s, op);
	extern KEYMIX_CACHE_STORAGE(m, 8) storage; KEYMIX_CACHE_STORAGE(m, 8) storage;
	int f(struct m *map, struct s *set, struct op *k, value *v, uint32_t *cursor, bool *found) {
		return m_init(map, &storage, sizeof(storage), 1) || m_put(map, k, v, k, v) ||
		       m_find_many(map, k, 1, v, found) || m_next(map, cursor, k, v) ||
		       m_take(map, k, v) || s_add(set, k) || s_has(set, k);
	}'
for cc in "${compilers[@]::2}"; do
	check "${cc%% *}: extern storage and every sort of call build with -pedantic" \
		compile "$cc" "typedef struct { char a[5]; } value; $uses" "${strict[@]}"
done
for cc in {g++,clang++}" -xc++ -std=c++11"; do
	check "${cc%% *}: so they do in a namespace, for a value with no default constructor" \
		compile "$cc" "namespace n { struct value { int a; value(int b) : a(b) {} }; $uses }" \
		"${strict[@]}"
done
