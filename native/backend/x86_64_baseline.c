// For any x86-64 CPU.
#include "backend/backend.h"

#ifdef __x86_64__

#define KERNEL(name) f25519_baseline_##name
#include "backend/operations.h"

const f25519_backend f25519_x86_64_baseline = {
    .name = "x86_64-baseline",
    .sha512_blocks = f25519_sha512_blocks_portable,
    CURVE_OPERATIONS(KERNEL),
};

#endif
