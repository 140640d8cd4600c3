/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The barriers that order accesses to memory which a device reads and writes too. */
#ifndef KEYMIX_DETAIL_DMA_H
#define KEYMIX_DETAIL_DMA_H

#include <keymix/types.h>

#define KEYMIX_BARRIER(instruction) __asm__ __volatile__(instruction : : : "memory")

/*
 * The read barrier follows the load of an owner bit, and the write barrier comes before its
 * store. Each pairs with the device's own order of accesses.
 */
#if KEYMIX_IN_KERNEL
#define keymix_dma_read_barrier() dma_rmb() /* see above */
#define keymix_dma_write_barrier() dma_wmb() /* see above */
#elif defined(__aarch64__)
#define keymix_dma_read_barrier() KEYMIX_BARRIER("dmb oshld")
#define keymix_dma_write_barrier() KEYMIX_BARRIER("dmb oshst")
#elif defined(__arm__) && (__ARM_ARCH >= 7 || defined(__ARM_ARCH_6M__))
#define keymix_dma_read_barrier() KEYMIX_BARRIER("dmb sy")
#define keymix_dma_write_barrier() KEYMIX_BARRIER("dmb sy")
#elif defined(__riscv)
#define keymix_dma_read_barrier() KEYMIX_BARRIER("fence ir, ir")
#define keymix_dma_write_barrier() KEYMIX_BARRIER("fence ow, ow")
#elif defined(__x86_64__) || defined(__i386__) || defined(__AVR__) || \
	(defined(__arm__) && __ARM_ARCH < 6)
/* These cores keep loads in order with loads, and stores with stores. */
#define keymix_dma_read_barrier() KEYMIX_BARRIER("")
#define keymix_dma_write_barrier() KEYMIX_BARRIER("")
#else
#define keymix_dma_read_barrier() __sync_synchronize()
#define keymix_dma_write_barrier() __sync_synchronize()
#endif

#endif
