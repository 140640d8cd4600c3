// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A key's fields of bytes and text. The peers make the same bits, byte by byte.
 * Runs on: kernel, cortex-m4
 */
#include "peers/bytes.h"

KEYMIX_KEY(fdb, KEYMIX_BYTES(mac, 6), (uint16_t, vlan, 16), KEYMIX_STRING(name, 16));

/* Least significant first: four words of the name, and then the VLAN and the address. */
union both {
	struct fdb key;
	uint32_t words[6];
};

struct input {
	union both fdb;
	uint32_t vlan, length;
	uint8_t mac[6];
	char name[16];
};

union output {
	union both fdb;
	struct {
		uint8_t mac[6];
		char name[17];
	};
};

static void make_key(struct input *in, uint32_t i, uint32_t n)
{
	(void)i;
	in->vlan %= 65536;
	in->length = n;
	for (uint32_t j = 0; j < n; j++)
		in->name[j] = 'a' + (uint8_t)in->name[j] % 26;
	MUST(fdb_pack(&in->fdb.key, in->mac, in->vlan, in->name, n));
}

static const struct workload names = {
	make_key, { { "6 bytes, 4 letters", 4 }, { "6 bytes, 16 letters", 16 } }
};

ALWAYS void get_mac(const uint32_t *words, uint8_t *mac)
{
	store_be32(mac, words[5]);
	mac[4] = words[4] >> 24;
	mac[5] = words[4] >> 16;
}

ALWAYS void set_mac(uint32_t *words, const uint8_t *mac, uint16_t vlan)
{
	words[5] = load_be32(mac);
	words[4] = (uint32_t)mac[4] << 24 | mac[5] << 16 | vlan;
}

ALWAYS uint32_t get_name(const uint32_t *words, char *text)
{
	uint32_t length = 0;

	for (uint32_t i = 0; i < 4; i++)
		store_be32((uint8_t *)text + 4 * i, words[3 - i]);
	text[16] = 0;
	while (text[length])
		length++;
	return length;
}

ALWAYS int32_t set_name(uint32_t *words, const char *text, uint32_t length)
{
	if (length > 16)
		return -KEYMIX_ERANGE;
	for (uint32_t i = 0; i < length; i++)
		if (!text[i])
			return -KEYMIX_ERANGE;
	words[0] = 0;
	words[1] = 0;
	words[2] = 0;
	words[3] = 0;
	for (uint32_t i = 0; i < length; i++)
		((char *)words)[15 - i] = text[i];
	return 0;
}

ALWAYS int32_t pack(uint32_t *words, const uint8_t *mac, uint32_t vlan, const char *text,
		    uint32_t length)
{
	if (vlan >> 16 || set_name(words, text, length))
		return -KEYMIX_ERANGE;
	set_mac(words, mac, vlan);
	return 0;
}

ROW("a key's `_pack`, with bytes and text", FLASH, names,
    fdb_pack(&out->fdb.key, anywhere(in->mac), in->vlan, in->name, in->length), "by hand",
    pack(out->fdb.words, anywhere(in->mac), in->vlan, in->name, in->length));
ROW("a key's getters of bytes and text", FLASH, names,
    (fdb_get_mac(&in->fdb.key, anywhere(out->mac)), fdb_get_name(&in->fdb.key, out->name)),
    "by hand", (get_mac(in->fdb.words, anywhere(out->mac)), get_name(in->fdb.words, out->name)));
ROW("a key's setters of bytes and text", FLASH, names,
    (fdb_set_mac(&out->fdb.key, anywhere(in->mac)),
     fdb_set_name(&out->fdb.key, in->name, in->length)),
    "by hand",
    (set_mac(out->fdb.words, anywhere(in->mac), out->fdb.words[4]),
     set_name(out->fdb.words, in->name, in->length)));
