// Chooses among the x86-64 back ends by CPUID.
#include "backend/cpu.h"

#ifdef __x86_64__

enum { CPU_MULX_ADX = 1, CPU_AVX2 = 2 };

typedef struct {
  uint32_t eax, ebx, ecx, edx;
} cpuid_leaf;

static cpuid_leaf cpuid(uint32_t leaf) {
  cpuid_leaf r;
  __asm__ volatile("cpuid"
                   : "=a"(r.eax), "=b"(r.ebx), "=c"(r.ecx), "=d"(r.edx)
                   : "a"(leaf), "c"(0));
  return r;
}

static bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

// Whether the operating system saves the 256-bit registers when it switches threads.
static bool system_saves_ymm(void) {
  const uint32_t osxsave = 1 << 27, avx = 1 << 28, xmm_state = 1 << 1, ymm_state = 1 << 2;
  if (!has_all(cpuid(1).ecx, osxsave | avx)) return false;
  uint32_t low, high;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return has_all(low, xmm_state | ymm_state);
}

uint32_t f25519_detect_cpu(void) {
  const uint32_t bmi1 = 1 << 3, avx2 = 1 << 5, bmi2 = 1 << 8, adx = 1 << 19;
  if (cpuid(0).eax < 7) return 0;
  uint32_t extended = cpuid(7).ebx, features = 0;
  if (has_all(extended, bmi2 | adx)) features |= CPU_MULX_ADX;
  if (has_all(extended, bmi1 | avx2) && system_saves_ymm()) features |= CPU_AVX2;
  return features;
}

size_t f25519_rank_backends(const f25519_backend *ranked[F25519_MAX_BACKENDS], uint32_t features) {
  size_t count = 0;
  if (has_all(features, CPU_MULX_ADX | CPU_AVX2)) ranked[count++] = &f25519_x86_64_avx2;
  if (has_all(features, CPU_MULX_ADX)) ranked[count++] = &f25519_x86_64_adx;
  ranked[count++] = &f25519_x86_64_baseline;
  return count;
}

#endif
