// For Arm64 cores that multiply whole words at full rate: Neoverse V1 and V2, Apple M.
#include "backend/cpu.h"

#ifdef __aarch64__

#define KERNEL(name) f25519_wide_##name
#include "backend/operations.h"

const f25519_backend f25519_arm64_wide = {
    .name = "arm64-wide",
    .sha512_blocks = f25519_sha512_blocks_arm64,
    CURVE_OPERATIONS(KERNEL),
};

#endif
