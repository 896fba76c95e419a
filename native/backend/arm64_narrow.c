// For Arm64 cores that are slow to multiply whole words: Neoverse N1 and its relatives.
#include "backend/cpu.h"

#ifdef __aarch64__

#define KERNEL(name) f25519_narrow_##name
#include "backend/operations.h"

const f25519_backend f25519_arm64_narrow = {
    .name = "arm64-narrow",
    .sha512_blocks = f25519_sha512_blocks_arm64,
    CURVE_OPERATIONS(KERNEL),
};

#endif
