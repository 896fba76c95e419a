// Back ends that leak on purpose, for each check to catch before it is believed.
#ifndef CHECK_PLANTED_LEAKS_H
#define CHECK_PLANTED_LEAKS_H

#include <string.h>

#include "subjects.h"

static volatile uint8_t sink, table[256];

static void leak_by_branch(uint8_t secret) {
  for (unsigned i = 0; i < secret; i++) __asm__ volatile("");
}

static void leak_by_address(uint8_t secret) { sink = table[secret]; }

static void leak_by_division(uint8_t secret) { sink = (uint8_t)(1000003u / (secret + 1u)); }

static const f25519_backend *subject_or_planted_leak(const char *name) {
  if (strcmp(name, "planted-branch") == 0) return subject_with_hook(leak_by_branch);
  if (strcmp(name, "planted-address") == 0) return subject_with_hook(leak_by_address);
  if (strcmp(name, "planted-division") == 0) return subject_with_hook(leak_by_division);
  return subject_named(name);
}

#endif
