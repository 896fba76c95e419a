// Point decoding, compiled once for each back end over its arithmetic.
#ifndef F25519_DECODE_VARTIME_H
#define F25519_DECODE_VARTIME_H

#include "backend/arithmetic.h"
#include "tables/constants.h"

// out = a^(2^shift) * b.
static NOINLINE void lanes_shift_mul(fe_lanes *out, const fe_lanes *a, size_t shift,
                                     const fe_lanes *b) {
  fe_lanes shifted;
  lanes_square(&shifted, a, shift);
  lanes_mul(out, &shifted, b);
}

// Raises each element to (p - 5) / 8 = 2^252 - 3. `ones_n` is its power 2^n - 1.
static void raise_for_root(fe elements[FE_LANES]) {
  fe_lanes ones_1, ones_5, ones_25, t;
  lanes_load(&ones_1, elements);
  lanes_shift_mul(&t, &ones_1, 1, &ones_1);
  lanes_shift_mul(&t, &t, 2, &t);
  lanes_shift_mul(&ones_5, &t, 1, &ones_1);
  lanes_shift_mul(&t, &ones_5, 5, &ones_5);
  lanes_shift_mul(&t, &t, 10, &t);
  lanes_shift_mul(&ones_25, &t, 5, &ones_5);
  lanes_shift_mul(&t, &ones_25, 25, &ones_25);
  lanes_shift_mul(&t, &t, 50, &t);
  lanes_shift_mul(&t, &t, 25, &ones_25);
  lanes_shift_mul(&t, &t, 125, &t);
  lanes_shift_mul(&t, &t, 2, &ones_1);
  lanes_store(elements, &t);
}

static bool fe_is_zero_vartime(const fe *a) {
  uint64_t words[4];
  fe_to_words(words, a);
  return words_equal_vartime(words, ZERO);
}

// Reads y, and sets up x^2 = u / v from the curve's equation.
static void begin_decoding(f25519_affine *out, fe *u, fe *v, const uint8_t encoding[32]) {
  fe y, one, d;
  copy_bytes(out->y, encoding, 32);
  out->y[3] &= UINT64_MAX >> 1;
  fe_from_words(&y, out->y);
  fe_to_words(out->y, &y);
  fe_from_words(&one, ONE);
  fe_from_words(&d, CURVE_D);
  fe_square(&y, &y);
  fe_sub(u, &y, &one);
  fe_mul(v, &y, &d);
  fe_add(v, v, &one);
}

// With x = u (u v)^((p - 5) / 8), v x^2 is u or -u exactly if u / v is a square.
static bool finish_decoding_vartime(f25519_affine *out, const fe *u, const fe *v, const fe *power,
                                    unsigned sign) {
  fe x, vxx, t;
  fe_mul(&x, u, power);
  fe_square(&vxx, &x);
  fe_mul(&vxx, &vxx, v);
  fe_sub(&t, &vxx, u);
  if (!fe_is_zero_vartime(&t)) {
    fe_add(&t, &vxx, u);
    if (!fe_is_zero_vartime(&t)) return false;
    fe_from_words(&t, SQRT_MINUS_ONE);
    fe_mul(&x, &x, &t);
  }
  fe_to_words(out->x, &x);
  if ((out->x[0] & 1) != sign) {
    fe_from_words(&t, ZERO);
    fe_sub(&x, &t, &x);
    fe_to_words(out->x, &x);
  }
  return true;
}

static void decode_vartime(f25519_affine *points, bool *on_curve, const uint8_t *const *encodings,
                           size_t count) {
  for (size_t first = 0; first < count; first += FE_LANES) {
    size_t used = count - first < FE_LANES ? count - first : FE_LANES;
    fe u[FE_LANES], v[FE_LANES], power[FE_LANES];
    for (size_t i = 0; i < used; i++) {
      begin_decoding(&points[first + i], &u[i], &v[i], encodings[first + i]);
      fe_mul(&power[i], &u[i], &v[i]);
    }
    for (size_t i = used; i < FE_LANES; i++) fe_from_words(&power[i], ZERO);
    raise_for_root(power);
    for (size_t i = 0; i < used; i++) {
      on_curve[first + i] = finish_decoding_vartime(&points[first + i], &u[i], &v[i], &power[i],
                                                    encodings[first + i][31] >> 7);
    }
  }
}

#endif
