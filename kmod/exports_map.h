/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#if KEYMIX_NATIVE_BITS == 64
EXPORT_SYMBOL(keymix_map4_clear);
EXPORT_SYMBOL(keymix_map4_insert);
EXPORT_SYMBOL(keymix_map4_remove);
EXPORT_SYMBOL(keymix_map4_set);
EXPORT_SYMBOL(keymix_map8_clear);
EXPORT_SYMBOL(keymix_map8_insert);
EXPORT_SYMBOL(keymix_map8_remove);
EXPORT_SYMBOL(keymix_map8_set);
#endif
EXPORT_SYMBOL(keymix_map_bytes);
EXPORT_SYMBOL(keymix_map_clear);
EXPORT_SYMBOL(keymix_map_copy);
EXPORT_SYMBOL(keymix_map_init);
EXPORT_SYMBOL(keymix_map_insert);
EXPORT_SYMBOL(keymix_map_next);
EXPORT_SYMBOL(keymix_map_remove);
EXPORT_SYMBOL(keymix_map_set);
EXPORT_SYMBOL(keymix_pool_bytes);
EXPORT_SYMBOL(keymix_pool_copy);
EXPORT_SYMBOL(keymix_pool_init);
EXPORT_SYMBOL(keymix_pool_insert);
EXPORT_SYMBOL(keymix_pool_next);
EXPORT_SYMBOL(keymix_pool_remove);
