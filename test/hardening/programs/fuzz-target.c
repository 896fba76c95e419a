// A libFuzzer target: every back end that this CPU runs must answer an input alike.
// PLANTED_FAULT=disagreement, overflow or undefined adds one that is faulty.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz-actions.h"
#include "subjects.h"

static const char *planted_fault;

static void faulty_reduce(uint8_t out[32], const uint8_t wide[64]) {
  f25519_portable.scalar_reduce(out, wide);
  volatile int shift = 32;
  if (strcmp(planted_fault, "disagreement") == 0) out[0] ^= 1;
  if (strcmp(planted_fault, "overflow") == 0) out[0] ^= wide[2 * shift];
  if (strcmp(planted_fault, "undefined") == 0) out[0] ^= (uint8_t)(1 << shift);
}

static void answer(const f25519_backend *backend, fuzz_run *run, const uint8_t *data, size_t size) {
  run->input = data;
  run->input_length = size;
  run->transcript_length = 0;
  run_action(backend, run);
}

static void compare(const f25519_backend *backend, const fuzz_run *expected, const uint8_t *data,
                    size_t size) {
  static fuzz_run run;
  const char *name = f25519_backend_name(backend);
  answer(backend, &run, data, size);
  if (run.transcript_length == expected->transcript_length &&
      memcmp(run.transcript, expected->transcript, run.transcript_length) == 0) {
    return;
  }
  fprintf(stderr, "%s disagrees with %s\n", name, subject_at(0)->name);
  abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static fuzz_run expected;
  answer(subject_at(0), &expected, data, size);
  for (size_t i = 1; subject_at(i); i++) compare(subject_at(i), &expected, data, size);

  planted_fault = getenv("PLANTED_FAULT");
  if (planted_fault) {
    f25519_backend faulty = f25519_portable;
    faulty.name = "planted";
    faulty.scalar_reduce = faulty_reduce;
    compare(&faulty, &expected, data, size);
  }
  return 0;
}
