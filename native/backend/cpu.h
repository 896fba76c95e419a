// What the CPU can do. Each architecture with assembly has a file that finds out.
#ifndef F25519_CPU_H
#define F25519_CPU_H

#include "backend/backend.h"

#define F25519_MAX_BACKENDS 4

#if defined(__x86_64__) || defined(__aarch64__)
#define F25519_HAS_ASSEMBLY 1

// Asks the CPU; slow in a virtual machine. The bits are the architecture's own, below bit 31.
uint32_t f25519_detect_cpu(void);

// Lists the back ends with assembly that such a CPU runs, fastest first, and counts them.
size_t f25519_rank_backends(const f25519_backend *ranked[F25519_MAX_BACKENDS], uint32_t features);

// f25519_detect_cpu, asked once.
uint32_t f25519_cpu_features(void);
#endif

#ifdef __aarch64__
enum { F25519_CPU_DIT = 1, F25519_CPU_SHA512 = 2, F25519_CPU_NARROW_MULTIPLIER = 4 };

// By the SHA-512 instructions where the CPU has them, else by the portable C.
void f25519_sha512_blocks_arm64(uint64_t state[8], const uint8_t *blocks, size_t count);
#endif

#endif
