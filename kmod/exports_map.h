/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
EXPORT_SYMBOL(keymix_cache_init);
EXPORT_SYMBOL(keymix_cache_pick_victim);
EXPORT_SYMBOL(keymix_map_bytes);
EXPORT_SYMBOL(keymix_map_clear);
EXPORT_SYMBOL(keymix_map_init);
EXPORT_SYMBOL(keymix_pool_bytes);
EXPORT_SYMBOL(keymix_pool_copy);
EXPORT_SYMBOL(keymix_pool_init);
EXPORT_SYMBOL(keymix_pool_insert);
EXPORT_SYMBOL(keymix_pool_next);
EXPORT_SYMBOL(keymix_pool_remove);
