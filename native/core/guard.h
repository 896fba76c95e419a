// The guard around every operation on secrets:
//
//   f25519_guard guard = f25519_guard_enter();
//   result = work(...);  // NOINLINE, so that its frames lie in the stack that is wiped.
//   f25519_guard_leave(guard);
#ifndef F25519_GUARD_H
#define F25519_GUARD_H

#include "backend/backend.h"
#include "core/bytes.h"

// How deep the guarded work may go. A test keeps a quarter of it free, for other compilers and
// flags. The AVX2 kernels go deepest.
#ifdef __x86_64__
#define F25519_GUARDED_STACK 8192
#else
#define F25519_GUARDED_STACK 6144
#endif

typedef uint64_t f25519_guard;

// Turns on Arm's data-independent timing, where the CPU has it.
f25519_guard f25519_guard_enter(void);

// Wipes the stack below the caller and the caller-saved registers, and restores the timing mode.
void f25519_guard_leave(f25519_guard guard);

// The status for a fault, without a branch. A fault zeroes the output, a multiple of 8 bytes.
static inline f25519_status release_output(uint8_t *out, size_t length, f25519_fault fault) {
  uint64_t failed = mask_of_nonzero(fault);
  for (size_t i = 0; i < length; i += 8) store_word(out + i, load_word(out + i) & ~failed);
  return (f25519_status)(failed & F25519_INTERNAL);
}

#endif
