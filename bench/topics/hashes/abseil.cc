// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Runs on: host
 * Links with: -labsl_hash
 */
#include <absl/hash/hash.h>

#include "harness/row.h"

#define key_hash(name) name##_hash64
#define KEY_PEER "absl::Hash"
#define REST ((uint64_t)PORTS << 8 | in->protocol)
#define PEER_OP() fold(absl::HashOf(OP_WORD))
#define PEER_FLOW() fold(absl::HashOf((uint64_t)in->source << 32 | in->target, REST))
#define PEER_FLOW6() fold(absl::HashOf(in->wide[0], in->wide[1], in->wide[2], in->wide[3], REST))

#include "key_rows.h"
