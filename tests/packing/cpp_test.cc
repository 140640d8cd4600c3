// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Keys and layouts in C++: enum classes, namespaces and constant expressions. */
#include <atomic>
#include <cassert>
#include <keymix/keymix.h>

namespace radio
{
enum class Mode { A, B, C, D };
enum class Step : int8_t { Down = -1, Stay, Up };

KEYMIX_KEY(band, (Mode, mode, 2), (Step, step, 2), KEYMIX_RESERVED(1), (int16_t, offset, 12));
KEYMIX_KEY(station, (uint64_t, id, 64), KEYMIX_STRING(name, 9), (Mode, mode, 3));
KEYMIX_KEY(peer, KEYMIX_BYTES(mac, 6), (Mode, mode, 2));
KEYMIX_LAYOUT(frame, 8, KEYMIX_NETWORK, (Mode, mode, 0, 1), (Step, step, 6, 7),
	      KEYMIX_BYTES_AT(mac, 2, 6));
KEYMIX_REGISTER(ctrl, uint32_t, (Mode, mode, 5, 4));

KEYMIX_REGISTER(pins, uint32_t, KEYMIX_ARRAY(Mode, mode, 1, 0, 4, 2), KEYMIX_FIXED(9, 8, 2),
		KEYMIX_SPLIT(int16_t, trim, (31, 28), (15, 12)), KEYMIX_BY_MASK(bool, on, 1 << 16),
		KEYMIX_WRITE_1_CLEARS((bool, lost, 17, 17)));
KEYMIX_DESCRIPTOR(job, 16, KEYMIX_LITTLE_ENDIAN, uint32_t, KEYMIX_NESTED(frame, head, 0),
		  KEYMIX_OWNER(ours, 64), KEYMIX_MOTOROLA(uint16_t, power, 103, 12));
KEYMIX_SCALE(job, power, 10, 5, -100, -100, 1000);

struct interface {
	uint8_t mac[6];
	Mode modes[4];
};
KEYMIX_LAYOUT_FOR(interface, own, 8, KEYMIX_NETWORK, KEYMIX_BYTES_AT(mac, 2, 6),
		  KEYMIX_ARRAY(Mode, modes, 0, 1, 4, 2));

struct limits {
	static const int16_t offset = -7; /* it has no address */
};
} // namespace radio

namespace
{
KEYMIX_REGISTER(hidden, uint8_t, (radio::Mode, mode, 1, 0));
}

using radio::Mode;
using radio::Step;

static_assert(KEYMIX_FIELD(radio::ctrl, mode, Mode::D) == 0x30, "");
static const radio::band fixed =
	KEYMIX_INIT(radio::band, KEYMIX_FIELD(radio::band, mode, Mode::D) |
					 KEYMIX_FIELD(radio::band, step, Step::Down) |
					 KEYMIX_FIELD(radio::band, offset, -7));
static const keymix_override any_mode = KEYMIX_OVERRIDE(radio::band, mode, Mode::C);

#if __cplusplus >= 201402L
#define CONSTANT constexpr
#define EXPECT(condition) static_assert(condition, #condition)
#else
#define CONSTANT
#define EXPECT assert
#endif

static CONSTANT radio::band make_band(Mode mode, int32_t offset)
{
	radio::band key{};

	return band_pack(&key, mode, Step::Up, offset) || band_set_step(&key, Step::Down) ?
		       radio::band{} :
		       key;
}

static CONSTANT radio::station make_station(uint64_t id)
{
	radio::station key{};

	return station_pack(&key, id, "longwave", 8, Mode::C) ? radio::station{} : key;
}

static void keys_are_packed_and_read_while_compiling()
{
	static const CONSTANT radio::band band = make_band(Mode::D, -7),
					  refused = make_band(Mode::D, 2048);
	static const CONSTANT radio::station station = make_station(~0ULL);
	volatile uint64_t unknown = ~0ULL;
	radio::station at_run_time = make_station(unknown);

	EXPECT(band_get_mode(&band) == Mode::D && band_get_step(&band) == Step::Down);
	EXPECT(band_get_offset(&band) == -7 && band_value(&band) == 0x1eff9);
	EXPECT(band_value(&refused) == 0 && !band_equal(&band, &refused));
	EXPECT(*radio::band_misfit(Mode::A, Step::Up, 2048) == 'o');
	EXPECT(station_get_id(&station) == ~0ULL && station_get_mode(&station) == Mode::C);
	assert(band_equal(&band, &fixed) && station_equal(&station, &at_run_time));
}

static void any_integer_or_enum_is_checked_with_its_sign()
{
	std::atomic<int32_t> shared(5);
	radio::station station;
	radio::band key;
	radio::peer peer;

	assert(!KEYMIX_PACK(radio::band, &key, Mode::C, Step::Stay, shared));
	assert(band_get_mode(&key) == Mode::C && band_get_offset(&key) == 5);
	assert(!KEYMIX_SET_FIELD(radio::band, offset, &key, radio::limits::offset));
	assert(band_set_offset(&key, UINT64_MAX) == -KEYMIX_ERANGE && band_get_offset(&key) == -7);
	assert(band_set_mode(&key, Step::Down) == -KEYMIX_ERANGE);
	assert(station_pack(&station, -5, "", 0, Mode::A) == -KEYMIX_ERANGE);
	assert(!peer_pack(&peer, "abcdef", Mode::D) && peer_get_mode(&peer) == Mode::D);
	assert(any_mode.value == KEYMIX_FIELD(radio::band, mode, Mode::C));
}

static void layouts_and_registers_take_enum_classes()
{
	radio::frame all = { Mode::D, Step::Down, { 1, 2, 3, 4, 5, 6 } };
	uint32_t value = 1;
	uint8_t bytes[8];

	assert(!frame_pack(bytes, sizeof(bytes), &all) && bytes[0] == 0xc3);
	assert(!radio::frame_set_mode(bytes, Mode::C) && !frame_unpack(&all, bytes, sizeof(bytes)));
	assert(all.mode == Mode::C && radio::frame_get_step(bytes) == Step::Down);
	assert(!radio::ctrl_set_mode(&value, Mode::D) && radio::ctrl_get_mode(value) == Mode::D);
}

static void named_values_come_in_any_order()
{
	uint32_t value = 0, large = 128;
	radio::job_slot slot;
	radio::job job;

	assert(!KEYMIX_PACK_REGISTER(radio::pins, &value, .on = true, .mode[1] = Mode::C));
	assert(KEYMIX_PACK_REGISTER(radio::pins, &value, .trim = large) == -KEYMIX_ERANGE);
	assert(radio::pins_clear_lost(value) == 0x30208);
	assert(!KEYMIX_WRITE_FIELDS(radio::job, &slot, .power = 30, .head.step = Step::Down));
	assert(!job_consume(&job, &slot, false) && job.head.step == Step::Down);
	assert(radio::job_decode_power(job.power) == 50);
}

int main()
{
	named_values_come_in_any_order();
	keys_are_packed_and_read_while_compiling();
	any_integer_or_enum_is_checked_with_its_sign();
	layouts_and_registers_take_enum_classes();
}
