// The probe calls one routine of one back end by name, so that tests reach what the library does
// not export. calls.js speaks its protocol.
#ifndef PROBE_H
#define PROBE_H

#include <stdint.h>

// A request and its answer alike. On a pipe, `memory` has only `length` bytes.
typedef struct {
  char routine[32];
  uint32_t operands[4];  // Numbers, or offsets into `memory`. Equal offsets alias.
  uint32_t length;
  uint32_t is_known;  // Answer: whether there is such a routine.
  uint64_t result;    // Answer: what it returned, or 0.
  _Alignas(32) uint8_t memory[16384];
} probe_call;

void probe_run(probe_call *call);

#endif
