// Groups of field elements for square roots, whose long chains of squarings would leave the
// multiplier idle one at a time. Part of backend/arithmetic.h.
#ifndef F25519_LANES_H
#define F25519_LANES_H

#ifdef LANES_KERNEL

// Two groups of four elements in vector lanes, as ten limbs each.
#define LANE_GROUPS 2
#define FE_LANES (4 * LANE_GROUPS)

typedef struct {
  _Alignas(32) uint64_t limbs[10][4];
} lane_group;

typedef struct {
  lane_group groups[LANE_GROUPS];
} fe_lanes;

KERNEL_ABI void LANES_KERNEL(lanes_load)(lane_group *out, const fe a[4]);
KERNEL_ABI void LANES_KERNEL(lanes_store)(fe out[4], const lane_group *a);
KERNEL_ABI void LANES_KERNEL(lanes_mul)(lane_group *out, const lane_group *a, const lane_group *b);
KERNEL_ABI void LANES_KERNEL(lanes_square)(fe_lanes *out, const fe_lanes *a, size_t times);

static inline void lanes_load(fe_lanes *out, const fe a[FE_LANES]) {
  for (int i = 0; i < LANE_GROUPS; i++) LANES_KERNEL(lanes_load)(&out->groups[i], a + 4 * i);
}

static inline void lanes_store(fe out[FE_LANES], const fe_lanes *a) {
  for (int i = 0; i < LANE_GROUPS; i++) LANES_KERNEL(lanes_store)(out + 4 * i, &a->groups[i]);
}

static inline void lanes_mul(fe_lanes *out, const fe_lanes *a, const fe_lanes *b) {
  for (int i = 0; i < LANE_GROUPS; i++) {
    LANES_KERNEL(lanes_mul)(&out->groups[i], &a->groups[i], &b->groups[i]);
  }
}

static inline void lanes_square(fe_lanes *out, const fe_lanes *a, size_t times) {
  LANES_KERNEL(lanes_square)(out, a, times);
}

#else

// Two independent chains, which an out-of-order core overlaps, or SIMD128 runs side by side.
#define FE_LANES 2

typedef struct {
  fe lane[FE_LANES];
} fe_lanes;

static inline void lanes_load(fe_lanes *out, const fe a[FE_LANES]) {
  for (int i = 0; i < FE_LANES; i++) out->lane[i] = a[i];
}

static inline void lanes_store(fe out[FE_LANES], const fe_lanes *a) {
  for (int i = 0; i < FE_LANES; i++) out[i] = a->lane[i];
}

#ifdef KERNEL

static inline void lanes_mul(fe_lanes *out, const fe_lanes *a, const fe_lanes *b) {
  for (int i = 0; i < FE_LANES; i++) fe_mul(&out->lane[i], &a->lane[i], &b->lane[i]);
}

static inline void lanes_square(fe_lanes *out, const fe_lanes *a, size_t times) {
  KERNEL(fe_square_pair)(out->lane, a->lane, times);
}

#else

#include "portable/pairs.h"

static inline void lanes_mul(fe_lanes *out, const fe_lanes *a, const fe_lanes *b) {
  fe_mul_two(&out->lane[0], &a->lane[0], &b->lane[0], &out->lane[1], &a->lane[1], &b->lane[1]);
}

static inline void lanes_square(fe_lanes *out, const fe_lanes *a, size_t times) {
  for (; times > 0; times--, a = out) {
    fe_square_two(&out->lane[0], &a->lane[0], &out->lane[1], &a->lane[1]);
  }
}

#endif
#endif
#endif
