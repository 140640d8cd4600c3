// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Every global function of the core, sorted. "make test" compares the two. */
#include <linux/module.h>
#include <linux/stringify.h>

#include <keymix/keymix.h>

#include "../freestanding/src/wire.h"

EXPORT_SYMBOL(keymix32_digest_array);
EXPORT_SYMBOL(keymix32_hash_long);
EXPORT_SYMBOL(keymix32_nest_record);
EXPORT_SYMBOL(keymix32_nest_set);
EXPORT_SYMBOL(keymix32_nest_stream);
EXPORT_SYMBOL(keymix32_record_bytes);
EXPORT_SYMBOL(keymix32_record_list);
EXPORT_SYMBOL(keymix32_record_map);
EXPORT_SYMBOL(keymix32_record_nest);
EXPORT_SYMBOL(keymix32_record_unknown);
EXPORT_SYMBOL(keymix32_set_remove);
EXPORT_SYMBOL(keymix32_stream_add);
EXPORT_SYMBOL(keymix32_stream_begin);
EXPORT_SYMBOL(keymix32_stream_end);
EXPORT_SYMBOL(keymix64_digest_array);
EXPORT_SYMBOL(keymix64_hash_long);
EXPORT_SYMBOL(keymix64_nest_record);
EXPORT_SYMBOL(keymix64_nest_set);
EXPORT_SYMBOL(keymix64_nest_stream);
EXPORT_SYMBOL(keymix64_record_bytes);
EXPORT_SYMBOL(keymix64_record_list);
EXPORT_SYMBOL(keymix64_record_map);
EXPORT_SYMBOL(keymix64_record_nest);
EXPORT_SYMBOL(keymix64_record_unknown);
EXPORT_SYMBOL(keymix64_set_remove);
EXPORT_SYMBOL(keymix64_stream_add);
EXPORT_SYMBOL(keymix64_stream_begin);
EXPORT_SYMBOL(keymix64_stream_end);
EXPORT_SYMBOL(keymix_csharp_bytes);
EXPORT_SYMBOL(keymix_csharp_double_element);
EXPORT_SYMBOL(keymix_csharp_float);
EXPORT_SYMBOL(keymix_csharp_float_element);
EXPORT_SYMBOL(keymix_csharp_repeated);
EXPORT_SYMBOL(keymix_csharp_unknown);
EXPORT_SYMBOL(keymix_horovod_tuple);
EXPORT_SYMBOL(keymix_horovod_tuple32);
EXPORT_SYMBOL(keymix_horovod_vector);
EXPORT_SYMBOL(keymix_horovod_vector32);
EXPORT_SYMBOL(keymix_map_bytes);
EXPORT_SYMBOL(keymix_map_clear);
EXPORT_SYMBOL(keymix_map_init);
EXPORT_SYMBOL(keymix_place_format_named);
EXPORT_SYMBOL(keymix_place_kind);
EXPORT_SYMBOL(keymix_place_parse_named);
EXPORT_SYMBOL(keymix_place_parse_no_cuda);
EXPORT_SYMBOL(keymix_pool_bytes);
EXPORT_SYMBOL(keymix_pool_copy);
EXPORT_SYMBOL(keymix_pool_init);
EXPORT_SYMBOL(keymix_pool_insert);
EXPORT_SYMBOL(keymix_pool_next);
EXPORT_SYMBOL(keymix_pool_remove);
EXPORT_SYMBOL(keymix_seed_init);
EXPORT_SYMBOL(keymix_splitmix);
EXPORT_SYMBOL(keymix_text_hex);
EXPORT_SYMBOL(keymix_text_quoted);
EXPORT_SYMBOL(keymix_text_signed);
EXPORT_SYMBOL(keymix_text_string);
EXPORT_SYMBOL(keymix_text_unsigned);
EXPORT_SYMBOL(keymix_wire_next);
EXPORT_SYMBOL(keymix_wire_open);

#define VERSION_TEXT(major, minor, patch) __stringify(major.minor.patch)

MODULE_DESCRIPTION("Composite keys, hashes and lock-free maps");
MODULE_LICENSE("Dual MIT/GPL");
MODULE_VERSION(VERSION_TEXT(KEYMIX_VERSION_MAJOR, KEYMIX_VERSION_MINOR, KEYMIX_VERSION_PATCH));
