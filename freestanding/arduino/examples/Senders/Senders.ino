// SPDX-License-Identifier: GPL-2.0-only OR MIT
// Unpacks radio packets, and counts the reports of each sender.
#include <keymix.h>

// A packet of 3 bytes. Each field is (type, name, first bit, last bit).
KEYMIX_LAYOUT(packet, 3, KEYMIX_NETWORK, (uint8_t, network, 0, 3), (uint8_t, node, 4, 11),
	      (int16_t, celsius, 12, 23));

// A key's fields are (type, name, bits).
KEYMIX_KEY(sender, (uint8_t, network, 4), (uint8_t, node, 8));
KEYMIX_MAP(counts, sender, uint16_t);

static KEYMIX_MAP_STORAGE(counts, 16) storage;
static counts reports;

// In place of a radio.
static const uint8_t received[][3] = {
	{ 0x10, 0x5f, 0xf4 },
	{ 0x10, 0x91, 0x2c },
	{ 0x10, 0x5f, 0xf5 },
};

void setup()
{
	Serial.begin(115200);
	if (counts_init(&reports, &storage, sizeof(storage), 42))
		Serial.println(F("the storage is too small"));
}

void loop()
{
	for (const auto &bytes : received) {
		packet fields;

		if (!packet_unpack(&fields, bytes, sizeof(bytes)))
			report(fields);
	}
	delay(1000);
}

void report(const packet &fields)
{
	uint16_t count = 0;
	sender key;

	if (sender_pack(&key, fields.network, fields.node))
		return;
	counts_find(&reports, &key, &count);
	count++;
	if (counts_set(&reports, &key, &count)) {
		Serial.println(F("too many senders"));
		return;
	}
	Serial.print(F("node "));
	Serial.print(fields.node);
	Serial.print(F(": "));
	Serial.print(fields.celsius);
	Serial.print(F(" C, report "));
	Serial.println(count);
}
