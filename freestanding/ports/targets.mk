# SPDX-License-Identifier: GPL-2.0-only OR MIT
port := host
flags := -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
