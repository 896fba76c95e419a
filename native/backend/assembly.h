// Declares the routines that the generator writes for every back end with assembly.
// A field element is any number below 2^256, in four words.
#ifndef F25519_ASSEMBLY_H
#define F25519_ASSEMBLY_H

#include "backend/backend.h"
#include "core/bytes.h"

typedef struct __attribute__((may_alias)) {
  uint64_t words[4];
} fe;

#include "backend/point.h"

KERNEL_ABI void KERNEL(fe_add)(fe *out, const fe *a, const fe *b);
KERNEL_ABI void KERNEL(fe_sub)(fe *out, const fe *a, const fe *b);
KERNEL_ABI void KERNEL(fe_mul)(fe *out, const fe *a, const fe *b);
KERNEL_ABI void KERNEL(fe_square)(fe *out, const fe *a);
KERNEL_ABI void KERNEL(fe_square_pair)(fe out[2], const fe a[2], size_t times);
KERNEL_ABI void KERNEL(fe_canonical)(uint64_t words[4], const fe *a);
KERNEL_ABI f25519_fault KERNEL(fe_invert)(fe *out, const fe *a);
KERNEL_ABI void KERNEL(point_add_vartime)(point *p, const void *addend_or_entry, size_t flags);
KERNEL_ABI void KERNEL(point_double_vartime)(point *p, size_t times);
KERNEL_ABI void KERNEL(scalar_reduce)(uint8_t out[32], const uint8_t wide[64]);
KERNEL_ABI void KERNEL(scalar_muladd)(uint8_t out[32], const uint8_t a[32], const uint8_t b[32],
                                      const uint8_t c[32]);

ladder_kernel KERNEL(x25519);
base_kernel KERNEL(x25519_base), KERNEL(ed25519_base), KERNEL(ed25519_base_pair);

static inline void fe_from_words(fe *out, const uint64_t words[4]) {
  for (int i = 0; i < 4; i++) out->words[i] = words[i];
}

static inline void fe_to_words(uint64_t words[4], const fe *a) { KERNEL(fe_canonical)(words, a); }
static inline void fe_add(fe *out, const fe *a, const fe *b) { KERNEL(fe_add)(out, a, b); }
static inline void fe_sub(fe *out, const fe *a, const fe *b) { KERNEL(fe_sub)(out, a, b); }
static inline void fe_mul(fe *out, const fe *a, const fe *b) { KERNEL(fe_mul)(out, a, b); }
static inline void fe_square(fe *out, const fe *a) { KERNEL(fe_square)(out, a); }
static inline f25519_fault fe_invert(fe *out, const fe *a) { return KERNEL(fe_invert)(out, a); }

static inline void point_add_vartime(point *p, const addend *q, unsigned flags) {
  KERNEL(point_add_vartime)(p, q, flags);
}

static inline void point_add_entry_vartime(point *p, const f25519_entry *q, unsigned flags) {
  KERNEL(point_add_vartime)(p, q, flags | POINT_AFFINE);
}

static inline void point_double_vartime(point *p, size_t times) {
  KERNEL(point_double_vartime)(p, times);
}

#endif
