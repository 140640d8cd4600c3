// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The headers of bus.dbc and chip.svd give the values that were worked out from those files. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

/* As in Linux. */
#define current get_current()

#include "bus.h"
#include "chip.h"

static void messages_have_their_constants(void)
{
	assert(CAR_ENGINE_DATA_ID == 100 && !CAR_ENGINE_DATA_EXTENDED && !CAR_ENGINE_DATA_FD);
	assert(CAR_ENGINE_DATA_LENGTH == 8 && CAR_ENGINE_DATA_CYCLE_MS == 20);
	assert(CAR_SHARED_FD && CAR_SHARED_CYCLE_MS == 100 && CAR_LONG_FRAME_FD);
	assert(CAR_EEC1_ID == 0x0cf004fe && CAR_EEC1_EXTENDED && CAR_EEC1_PGN == 61444);
	assert(CAR_REQUEST_PGN == 59904 && CAR_REQUEST_LENGTH == 3);
	assert(CAR_UNFLAGGED_ID == 0x12345678 && CAR_UNFLAGGED_EXTENDED);
	assert(CAR_ENGINE_DATA_GEAR_1ST_GEAR == 1 && CAR_ENGINE_DATA_GEAR_N_A_2 == 7);
	assert(CAR_ENGINE_DATA_TRIM_LEFT == -2 && CAR_ENGINE_DATA_TRIM_UNKNOWN == -1);
#if defined(CAR_NAMES_CYCLE_MS) || defined(CAR_UNFLAGGED_PGN)
#error "a message has a constant that the file does not give it"
#endif
}

static void signals_have_their_scales_and_ranges(void)
{
	static const uint8_t frame[] = { 0x30, 0x39, 0x1e, 0xfd, 0x3f, 0xff, 0xfe, 0 };
	struct car_engine_data d;

	assert(!car_engine_data_unpack(&d, frame, sizeof(frame)) && d.gear == 3 && d.trim == -2);
	assert(car_engine_data_decode_speed(d.speed) == 12345);
	assert(car_engine_data_decode_coolant(d.coolant) == -10);
	assert(car_engine_data_decode_steer(d.steer) == 15);
	assert(KEYMIX_DECODE_REAL(car_engine_data, load, d.load) > 99.999);
	assert(car_engine_data_encode_speed(&d.speed, 25001) == -KEYMIX_ERANGE);
	assert(car_engine_data_encode_gear(&d.gear, 6) == -KEYMIX_ERANGE);
	/* [0|0] is no range. */
	assert(!car_engine_data_encode_coolant(&d.coolant, 215) && d.coolant == 255);
}

static void awkward_names_keep_their_bits(void)
{
	static const uint8_t frame[] = { 0xa5, 9 };
	struct car_names n;

	assert(!car_names_unpack(&n, frame, sizeof(frame)));
	assert(n._5_sec_timer && !n.switch_ && n.class_ && !n.linux_ && n.eof);
	assert(car_unflagged_get_current(frame));
	assert(!n.mode && n.mode_3 && !n.mode_2 && n.a_name_of_over_thirty_two_characters == 9);
}

static void cases_and_overlaps_have_layouts(void)
{
	static const uint8_t frame[] = { 0x51, 0x07, 0x34, 0x12 };
	struct car_pages_page_1_cell_0_to_11 cell;
	uint8_t packed[4];

	assert(car_shared_get_word(frame) == 0x0751 && car_shared_alt1_get_high(frame) == 7);
	assert(car_pages_get_page(frame) == 1 && car_pages_page_1_get_cell(frame) == 7);
	assert(car_pages_page_0_get_level(frame) == 0x3407);
	assert(car_pages_page_2_to_3_get_spare(frame) == 7 &&
	       car_pages_page_9_get_count(frame) == 5);
	assert(!car_pages_page_1_cell_0_to_11_unpack(&cell, frame, 4) && cell.volts == 0x1234);
	assert(!car_pages_page_1_cell_0_to_11_pack(packed, 4, &cell) && !memcmp(packed, frame, 4));
}

static void floats_come_from_their_bits(void)
{
	static const uint8_t frame[32] = { 0, 0, 0xc0, 0xbf, 0x40, 0x04, 0, 0, 0, 0, 0, 0, 'S' };
	struct car_long_frame f;

	assert(!car_long_frame_unpack(&f, frame, sizeof(frame)) && f.serial[0] == 'S');
	assert(KEYMIX_FLOAT_FROM_BITS(f.ratio) == -1.5f && KEYMIX_FLOAT_TO_BITS(-1.5) == f.ratio);
	assert(KEYMIX_DOUBLE_FROM_BITS(f.place) == 2.5 && KEYMIX_DOUBLE_TO_BITS(2.5) == f.place);
	assert(CAR_LONG_FRAME_RATIO_FACTOR == 2 && CAR_LONG_FRAME_RATIO_OFFSET == 1);
}

static void registers_have_their_places(void)
{
	assert(CHIP_UART1_BASE == 0x40001000 && CHIP_UART1_IRQ == 6 && CHIP_DMA_BASE == 0xa0000000);
	assert(CHIP_UART0_CTRL_RESET == 9 && CHIP_UART0_CTRL_RESET_MASK == 15);
	assert(CHIP_UART0_STATUS_RESET == 0xff && CHIP_DMA_CH_SIDE_NEXT_RESET == 7);
	assert(CHIP_UART0_DATA_LIN_OFFSET == 6 && CHIP_UART0_DIVISOR_OFFSET == 6);
	assert(CHIP_LPUART_STATUS_OFFSET == 4 && CHIP_LPUART_WAKE_OFFSET == 8);
	assert(CHIP_DMA_CH_COUNT == 4 && CHIP_DMA_CH_STRIDE == 32);
	assert(CHIP_DMA_CH_LINE_OFFSET == 0x104 && CHIP_DMA_CH_SIDEB_NEXT_OFFSET == 0x11c);
	assert(CHIP_DMA_PORT3_OFFSET == 0x18 && CHIP_DMA_SPARE_OFFSET == 0x1c);
#if defined(CHIP_UART1_CTRL_OFFSET) || defined(CHIP_DMA_SPARE_COUNT)
#error "what derives from another has too much"
#endif
}

static void fields_have_their_bits_and_values(void)
{
	uint16_t ctrl = 0;
	uint32_t port = 0;

	assert(KEYMIX_MASK(chip_uart0_ctrl, update) == 0x01);
	assert(KEYMIX_MASK(chip_uart0_ctrl, parity) == 0x06);
	assert(KEYMIX_MASK(chip_uart0_ctrl, rx_parity) == 0x18);
	assert(KEYMIX_MASK(chip_dma_ch_line, tx_parity) == 0x60);
	assert(KEYMIX_MASK(chip_lpuart_wake, value) == UINT64_MAX);
	assert(CHIP_UART0_CTRL_RX_PARITY_ODD == 2 && CHIP_UART0_CTRL_TX_PARITY_NONE == 0);
	assert(!chip_uart0_ctrl_set_break_(&ctrl, true) && ctrl == 0x100);
	assert(!chip_uart0_data_set_tx(&ctrl, 5) && chip_uart0_data_get_rx(0x1ff) == 0x1ff);
	assert(!chip_dma_spare_set_mode(&port, 7, 3) && port == 0x60000000);
	assert(chip_dma_port_set_mode(&port, 8, 0) == -KEYMIX_ERANGE);
}

static void no_setter_clears_or_toggles_a_flag(void)
{
	uint8_t status = 0xa0;

	assert(!chip_uart0_status_set_level(&status, 2) && status == 0x42);
	status = 0xa0;
	assert(!chip_uart0_status_alt1_set_low(&status, true) && status == 0x41);
	assert(chip_uart0_status_clear_error(0xe0) == 0xc0);
}

int main(void)
{
	messages_have_their_constants();
	signals_have_their_scales_and_ranges();
	awkward_names_keep_their_bits();
	cases_and_overlaps_have_layouts();
	floats_come_from_their_bits();
	registers_have_their_places();
	fields_have_their_bits_and_values();
	no_setter_clears_or_toggles_a_flag();
	return 0;
}
