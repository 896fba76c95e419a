// The back end in plain C: the fallback in the addon, and all there is in WASM.
#include "backend/operations.h"
#include "portable/multiply.h"
#include "portable/scalar.h"

#define PORTABLE(name) portable_##name

const f25519_backend f25519_portable = {
    .name = "portable",
    .sha512_blocks = f25519_sha512_blocks_portable,
    CURVE_OPERATIONS(PORTABLE),
};
