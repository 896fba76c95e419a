// The part of AWS-LC's C that X25519 and Ed25519 need, as one translation unit like its own build.
// It compiles in seconds and for any target. Link with unused sections dropped.
#define BORINGSSL_IMPLEMENTATION

#include <stdbool.h>
#include <stdlib.h>

#include "crypto/fipsmodule/cpucap/internal.h"
#include "crypto/fipsmodule/delocate.h"
#include "crypto/fipsmodule/service_indicator/internal.h"

// clang-format off
#include "crypto/fipsmodule/cpucap/cpucap.c"
#include "crypto/fipsmodule/cpucap/cpu_aarch64.c"
#include "crypto/fipsmodule/cpucap/cpu_aarch64_linux.c"
#include "crypto/fipsmodule/cpucap/cpu_intel.c"
#include "crypto/fipsmodule/curve25519/curve25519.c"
#include "crypto/fipsmodule/curve25519/curve25519_nohw.c"
#include "crypto/fipsmodule/curve25519/curve25519_s2n_bignum_asm.c"
#include "crypto/fipsmodule/sha/sha512.c"
#include "crypto/crypto.c"
#include "crypto/mem.c"
// clang-format on

// Only a misused call reports an error. AWS-LC's error queue would bring in most of the library.
void ERR_put_error(int library, int unused, int reason, const char *file, unsigned line) {
  (void)library, (void)unused, (void)reason, (void)file, (void)line;
  abort();
}
