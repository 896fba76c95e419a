// The operations of portable/pairs.h in WebAssembly's SIMD128, one element to a 64-bit lane.
// They give the same limbs as fe_mul and fe_square.
//
// Every product is an extmul of the low lanes. Engines emulate i64x2.mul, and on x86-64 also
// i64x2.shr_s, so neither is used.
#ifndef F25519_PORTABLE_PAIRS_SIMD128_H
#define F25519_PORTABLE_PAIRS_SIMD128_H

#include <wasm_simd128.h>

#include "portable/field.h"

// limbs[i] gets limb i of both elements, in its two low 32-bit lanes.
static ALWAYS_INLINE void pair_load(v128_t limbs[FE_LIMBS], const fe *first, const fe *second) {
  UNROLLED for (int i = 0; i < FE_LIMBS; i += 2) {
    limbs[i] = wasm_i32x4_shuffle(wasm_v128_load64_zero(&first->limbs[i]),
                                  wasm_v128_load64_zero(&second->limbs[i]), 0, 4, 1, 5);
    limbs[i + 1] = wasm_i32x4_shuffle(limbs[i], limbs[i], 2, 3, 2, 3);
  }
}

// Takes each limb from the low half of a 64-bit lane.
static ALWAYS_INLINE void pair_store(fe *first, fe *second, const v128_t limbs[FE_LIMBS]) {
  UNROLLED for (int i = 0; i < FE_LIMBS; i += 2) {
    v128_t both = wasm_i32x4_shuffle(limbs[i], limbs[i + 1], 0, 4, 2, 6);
    wasm_v128_store64_lane(&first->limbs[i], both, 0);
    wasm_v128_store64_lane(&second->limbs[i], both, 1);
  }
}

// Hides a value from the optimiser, which would otherwise bring 64-bit multiplications back.
static ALWAYS_INLINE v128_t pair_opaque(v128_t value) {
  __asm__("" : "+r"(value));
  return value;
}

static ALWAYS_INLINE v128_t pair_times_19(v128_t a) {
  v128_t thrice = wasm_i64x2_add(a, pair_opaque(wasm_i64x2_shl(a, 1)));
  return wasm_i64x2_add(thrice, pair_opaque(wasm_i64x2_shl(a, 4)));
}

// As fe_take_column, but with an unsigned shift.
static ALWAYS_INLINE v128_t pair_take_column(v128_t limbs[FE_LIMBS], int k, v128_t column) {
  limbs[k] = wasm_v128_and(column, wasm_i64x2_splat(FE_MASK(k)));
  return wasm_u64x2_shr(column, FE_BITS(k));
}

// Columns are lifted by 2^63 to make them positive, and each takes the lift of its carry off
// again. Products that wrap are summed before the factor 19, for which 32 bits have no room.
static ALWAYS_INLINE void pair_product(fe *first, fe *second, const v128_t a[FE_LIMBS],
                                       const v128_t b[FE_LIMBS], bool is_square) {
  const uint64_t lift = (uint64_t)1 << 63;
  v128_t limbs[FE_LIMBS], carry = wasm_i64x2_splat(0);
  UNROLLED for (int k = 0; k < FE_LIMBS; k++) {
    v128_t low = wasm_u64x2_splat(k == 0 ? lift : lift - (lift >> FE_BITS(k - 1)));
    v128_t high = wasm_i64x2_splat(0);
    UNROLLED for (int i = 0; i < FE_LIMBS; i++) {
      int j = (k - i + FE_LIMBS) % FE_LIMBS;
      if (is_square && i > j) continue;
      v128_t left = FE_EXCESS(i, j) == 2 ? wasm_i32x4_add(a[i], a[i]) : a[i];
      v128_t right = is_square && i < j ? wasm_i32x4_add(b[j], b[j]) : b[j];
      v128_t product = wasm_i64x2_extmul_low_i32x4(left, right);
      if (i > k) {
        high = wasm_i64x2_add(high, product);
      } else {
        low = wasm_i64x2_add(low, product);
      }
    }
    v128_t column = k < FE_LIMBS - 1 ? wasm_i64x2_add(low, pair_times_19(high)) : low;
    carry = pair_take_column(limbs, k, wasm_i64x2_add(column, carry));
  }
  carry = wasm_i64x2_sub(carry, wasm_u64x2_splat(lift >> FE_BITS(FE_LIMBS - 1)));
  carry = pair_take_column(limbs, 0, wasm_i64x2_add(limbs[0], pair_times_19(carry)));
  limbs[1] = wasm_i32x4_add(limbs[1], carry);  // Its low half needs no lift.
  pair_store(first, second, limbs);
}

static NOINLINE MAYBE_UNUSED void fe_mul_two(fe *ab, const fe *a, const fe *b, fe *cd, const fe *c,
                                             const fe *d) {
  v128_t left[FE_LIMBS], right[FE_LIMBS];
  pair_load(left, a, c);
  pair_load(right, b, d);
  pair_product(ab, cd, left, right, false);
}

static NOINLINE MAYBE_UNUSED void fe_square_two(fe *aa, const fe *a, fe *bb, const fe *b) {
  v128_t limbs[FE_LIMBS];
  pair_load(limbs, a, b);
  pair_product(aa, bb, limbs, limbs, true);
}

#endif
