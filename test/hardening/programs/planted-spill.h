// A back end that uses more stack than the guard wipes, and leaves a secret there.
#ifndef CHECK_PLANTED_SPILL_H
#define CHECK_PLANTED_SPILL_H

#include <string.h>

#include "core/guard.h"
#include "subjects.h"

static void spill_below_the_guard(uint8_t secret) {
  volatile uint8_t deep[F25519_GUARDED_STACK];
  for (size_t i = 0; i < sizeof deep; i++) deep[i] = secret;
}

static const f25519_backend *subject_or_planted_spill(const char *name) {
  if (strcmp(name, "planted-spill") == 0) return subject_with_hook(spill_below_the_guard);
  return subject_named(name);
}

#endif
