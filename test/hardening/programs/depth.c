// Reports how far below the guard each operation writes on the named back end. It is linked with
// --wrap=f25519_guard_leave, so that no wipe hides the marks.
#include <stdio.h>

#include "operations.h"
#include "planted-spill.h"
#include "probe.h"

static const uint8_t *top_of_wipe;

void __wrap_f25519_guard_leave(f25519_guard guard) {
  (void)guard;
  top_of_wipe = __builtin_dwarf_cfa();
}

int main(int argc, char **argv) {
  uint8_t secrets[SECRET_BYTES];
  if (argc != 2 || !read_secrets(secrets)) return 1;
  const uintptr_t arguments[4] = {(uintptr_t)subject_or_planted_spill(argv[1])};
  stage_secrets(secrets);
  for (size_t offset = 0; offset < 64; offset += 16) {
    for (const operation *op = OPERATIONS; op->is_guarded; op++) {
      top_of_wipe = NULL;
      probe((uintptr_t)op->run, arguments, offset);
      if (!top_of_wipe) {
        fprintf(stderr, "%s has no guard\n", op->name);
        return 1;
      }
      const uint8_t *lowest = probe_stack;
      while (*lowest == PROBE_PAINT) lowest++;
      printf("{\"operation\":\"%s\",\"depth\":%td,\"limit\":%d}\n", op->name, top_of_wipe - lowest,
             F25519_GUARDED_STACK);
    }
  }
  return 0;
}
