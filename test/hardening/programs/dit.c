// Reports Arm's DIT bit before each operation, inside its kernels, and after it. With an argument,
// the guard is never left.
#include <stdio.h>
#include <sys/auxv.h>

#include "core/guard.h"
#include "operations.h"
#include "subjects.h"

#define DIT "s3_3_c4_c2_5"
#define DIT_SHIFT 24

static bool never_leaves;
static int calls_with[2];

// qemu 7.2 emulates DIT but, unlike Linux, does not announce it.
unsigned long __real_getauxval(unsigned long type);
unsigned long __wrap_getauxval(unsigned long type) {
  return __real_getauxval(type) | (type == AT_HWCAP ? HWCAP_DIT : 0);
}

void __real_f25519_guard_leave(f25519_guard guard);
void __wrap_f25519_guard_leave(f25519_guard guard) {
  if (!never_leaves) __real_f25519_guard_leave(guard);
}

static int read_dit(void) {
  uint64_t value;
  __asm__ volatile("mrs %0, " DIT : "=r"(value));
  return value >> DIT_SHIFT & 1;
}

static void count_call(uint8_t secret) {
  (void)secret;
  calls_with[read_dit()]++;
}

int main(int argc, char **argv) {
  (void)argv;
  never_leaves = argc > 1;
  const f25519_backend *backend = subject_with_hook(count_call);
  for (int before = 0; before < 2; before++) {
    for (const operation *op = OPERATIONS; op->name; op++) {
      uint8_t secrets[SECRET_BYTES] = {0};
      stage_secrets(secrets);
      calls_with[0] = calls_with[1] = 0;
      __asm__ volatile("msr " DIT ", %0" : : "r"((uint64_t)before << DIT_SHIFT) : "memory");
      op->run(backend);
      printf("{\"operation\":\"%s\",\"guarded\":%d,\"before\":%d,\"after\":%d,", op->name,
             op->is_guarded, before, read_dit());
      printf("\"callsWithout\":%d,\"callsWith\":%d}\n", calls_with[0], calls_with[1]);
    }
  }
  return 0;
}
