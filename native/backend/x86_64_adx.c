// For CPUs with MULX, ADCX and ADOX.
#include "backend/backend.h"

#ifdef __x86_64__

#define KERNEL(name) f25519_adx_##name
#include "backend/operations.h"

const f25519_backend f25519_x86_64_adx = {
    .name = "x86_64-adx",
    .sha512_blocks = f25519_sha512_blocks_portable,
    CURVE_OPERATIONS(KERNEL),
};

#endif
