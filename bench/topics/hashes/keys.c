// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Runs on: kernel, cortex-m0, cortex-m4, rv32imc
 */
#include "peers/hashes.h"

#define KEY_PEER WORDS_PEER
#define PEER_OP() WORDS(OP_WORD)
#define PEER_FLOW() WORDS(in->source, in->target, PORTS, in->protocol)
#define PEER_FLOW6()                                                                              \
	WORDS(HALVES(in->wide[0]), HALVES(in->wide[1]), HALVES(in->wide[2]), HALVES(in->wide[3]), \
	      PORTS, in->protocol)

#include "key_rows.h"
