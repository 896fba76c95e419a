// SHA-512 for both Arm64 back ends, because its instructions are independent of the multiplier.
#include "backend/cpu.h"

#ifdef __aarch64__

void f25519_armv8_sha512_blocks(uint64_t state[8], const uint8_t *blocks, size_t count,
                                const uint64_t constants[80]);

void f25519_sha512_blocks_arm64(uint64_t state[8], const uint8_t *blocks, size_t count) {
  if (count > 0 && (f25519_cpu_features() & F25519_CPU_SHA512)) {
    f25519_armv8_sha512_blocks(state, blocks, count, f25519_sha512_rounds);
  } else {
    f25519_sha512_blocks_portable(state, blocks, count);
  }
}

#endif
