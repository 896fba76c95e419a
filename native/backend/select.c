// The list of back ends that can run here.
#include "backend/cpu.h"

#ifdef F25519_HAS_ASSEMBLY
uint32_t f25519_cpu_features(void) {
  const uint32_t known = (uint32_t)1 << 31;
  static uint32_t cached;  // Threads that race here all store the same value.
  uint32_t features = __atomic_load_n(&cached, __ATOMIC_RELAXED);
  if (features == 0) {
    features = f25519_detect_cpu() | known;
    __atomic_store_n(&cached, features, __ATOMIC_RELAXED);
  }
  return features;
}
#endif

const f25519_backend *f25519_backend_at(size_t index) {
  const f25519_backend *ranked[F25519_MAX_BACKENDS];
  size_t count = 0;
#ifdef F25519_HAS_ASSEMBLY
  count = f25519_rank_backends(ranked, f25519_cpu_features());
#endif
  ranked[count++] = &f25519_portable;
  return index < count ? ranked[index] : NULL;
}

const char *f25519_backend_name(const f25519_backend *backend) { return backend->name; }
