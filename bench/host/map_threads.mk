# SPDX-License-Identifier: GPL-2.0-only OR MIT
$(bench_to)/map_threads: bench_libraries := -lurcu-cds -lurcu-qsbr -lck
