/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the parts of the builder share. It runs once and briefly, so it frees little memory. */
#ifndef KEYMIX_BUILDER_H
#define KEYMIX_BUILDER_H

#undef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 /* NOLINT: POSIX has the program define this name */

#include <errno.h>
#include <inttypes.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <keymix/detail/freeze_list.h>
#include <keymix/frozen.h>

#define PRINTS(format, first) __attribute__((__format__(__printf__, format, first)))

#define FIRST_LINE "/* Generated from a KEYMIX_FREEZE() list. Edit the list, not this file. */"
#define NO_ENTRY UINT32_MAX
#define MAX_WORDS (KEYMIX_KEY_MAX_BITS / 32)

/* A key or a mask of any width, least significant word first. */
struct bits {
	uint32_t words[MAX_WORDS];
};

/* A struct keymix_freeze_record, in the host's byte order. */
struct record {
	uint64_t position, number;
	enum keymix_freeze_type type;
	const char *text;
};

/* Whether an item is KEYMIX_ANY, say. */
#define IS_MARKER(item, marker)                                                      \
	((item)->type == KEYMIX_FREEZE_STRING && (item)->number == sizeof(marker) && \
	 !memcmp((item)->text, marker, sizeof(marker)))

struct key_layout {
	const char *name;
	uint32_t bits, count;
	struct keymix_freeze_field fields[KEYMIX_KEY_MAX_FIELDS];
	const char *field_names[KEYMIX_KEY_MAX_FIELDS];
};

struct list_entry {
	const char *file, *written, *value; /* the key and the value, as the list has them */
	const struct record *items;
	uint32_t line, item_count;
	bool is_bad; /* an error has been reported */

	/* In a table of keys: */
	struct bits key, mask;
	uint32_t group;

	/* In a table of strings: */
	const uint8_t *string;
	uint32_t length;
};

struct table {
	enum keymix_freeze_type kind;
	const char *file, *name, *value_type;
	uint32_t line;
	const struct key_layout *key; /* NULL in a table of strings */
	struct list_entry *entries;
	uint32_t count;

	/* Entries with the same mask form a group. */
	uint32_t *first_of_group;
	uint32_t group_count;
	bool has_wildcards;

	/* The perfect hash. */
	uint32_t format, secret[2];
	uint32_t hashed; /* how much of each string: KEYMIX_FROZEN_HASH_* */
	uint32_t bucket_count, slot_count;
	uint16_t *pilots;
	uint32_t *entry_at; /* for each slot, or NO_ENTRY */
};

/* files.c */
char *read_file(const char *path, size_t *size);
void start_output(const char *path);
void finish_output(const char *path);

/* list.c: the tables, from a compiled list */
extern struct table *tables;
extern uint32_t table_count;
void read_list(const char *path);

/* fields.c: from an entry's constants to its key and mask */
void pack_keys(struct table *table);
void print_layout_checks(const struct table *table);

/* masks.c: entries that share a mask, or hide others */
void group_by_mask(struct table *table);

/* pilots.c: the search for a perfect hash */
struct hashed_entry {
	uint32_t bucket;
	struct keymix32_state state;
};

struct hash_calls {
	void (*hash)(const struct table *table, const struct list_entry *entry,
		     struct hashed_entry *out);
	uint32_t (*slot)(const struct table *table, const struct list_entry *entry,
			 const struct hashed_entry *hashed, uint32_t pilot);
};

bool find_pilots(struct table *table, const struct hash_calls *calls);
bool find_factor(struct table *table, const struct hash_calls *calls, uint32_t attempts);
void find_probe(struct table *table, const struct hash_calls *calls);
void describe_hash(const struct table *table, struct keymix_frozen_hash *hash);
uint32_t slot_of_folded(const struct table *table, const struct list_entry *entry,
			const struct hashed_entry *hashed, uint32_t pilot);
_Noreturn void no_hash_found(const struct table *table);

/* A quick hash gets a few attempts, and then a thorough one gets many. */
#define QUICK_ATTEMPTS 32
#define MAX_ATTEMPTS 1000

/* keys.c, rules.c and strings.c: one kind of table each */
union packed_key {
	uint64_t room[MAX_WORDS / 2];
};

void to_packed_key(const struct table *table, const struct bits *bits, union packed_key *key);
void build_keys(struct table *table);
void print_keys(const struct table *table);
void build_rules(struct table *table);
void print_rules(const struct table *table);
void read_strings(struct table *table);
void build_strings(struct table *table);
void print_strings(const struct table *table);

/* compare.c: assertions that the target reads the keys as the host did */
void print_comparisons(const struct table *table);

/* output.c: memory, errors, and helpers that print C */
void *allocate(size_t count, size_t size);
void *append(void *array, uint32_t *count, size_t size);
#define APPEND(array, count) \
	((array) = append(array, &(count), sizeof(*(array))), &(array)[(count) - 1])
void *insert_once(const void *element, void **tree, int (*compare)(const void *, const void *));
PRINTS(1, 2) char *new_text(const char *format, ...);

PRINTS(1, 2) _Noreturn void give_up(const char *format, ...);
PRINTS(3, 4) void error_at(const char *file, uint32_t line, const char *format, ...);
PRINTS(3, 4)
void entry_error(const struct table *table, struct list_entry *entry, const char *format, ...);
void conflict_error(const struct table *table, struct list_entry *entry, const char *how,
		    const struct list_entry *earlier);
void stop_if_errors(void);

uint32_t entry_or_first(uint32_t entry);
const char *after_name(const char *p);
const char *after_token(const char *p);
const char *type_for(uint32_t largest);
void print_literal(const void *bytes, size_t length);
void print_numbers(const uint32_t *numbers, uint32_t count);
void print_pilots(const struct table *table);
void print_values(const struct table *table, const uint32_t *entries, uint32_t count);

#endif
