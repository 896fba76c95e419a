// Multiplication of points by secret scalars, in constant time. backend/backend.h has the
// contracts.
#ifndef F25519_PORTABLE_MULTIPLY_H
#define F25519_PORTABLE_MULTIPLY_H

#include "portable/field.h"
#include "portable/group.h"
#include "portable/invert.h"
#include "portable/pairs.h"
#include "portable/scan.h"

static f25519_fault write_quotient(uint8_t out[32], const fe *numerator, const fe *denominator) {
  fe t;
  uint64_t words[4];
  f25519_fault fault = fe_invert(&t, denominator);
  fe_mul(&t, &t, numerator);
  fe_to_words(words, &t);
  copy_bytes(out, words, 32);
  return fault;
}

// The sum of the ladder's two points is the same in either order, so in place of swapping them
// each step picks the one to double.
static KERNEL_ABI f25519_fault portable_x25519(uint8_t out[32], const uint8_t scalar[32],
                                               const uint8_t u[32]) {
  uint64_t k[4], words[4];
  fe x1, x2, z2, x3, z3, a, b, c, d;
  copy_bytes(k, scalar, 32);
  k[0] &= ~(uint64_t)7;
  k[3] |= (uint64_t)1 << 62;
  copy_bytes(words, u, 32);
  fe_from_words(&x1, words);
  fe_from_words(&x2, ONE);
  fe_from_words(&z2, ZERO);
  fe_from_words(&x3, words);
  fe_from_words(&z3, ONE);

  uint64_t previous = 0;
  for (int position = 254; position >= 0; position--) {
    uint64_t bit = k[position >> 6] >> (position & 63);
    uint64_t swap = mask_of_bit(bit ^ previous);
    previous = bit;
    fe_add(&a, &x2, &z2);
    fe_sub(&b, &x2, &z2);
    fe_add(&c, &x3, &z3);
    fe_sub(&d, &x3, &z3);
    fe_mul_two(&x2, &d, &a, &z2, &c, &b);
    fe_select(&a, &a, &c, swap);
    fe_select(&b, &b, &d, swap);
    fe_square_two(&a, &a, &b, &b);
    fe_add(&x3, &x2, &z2);
    fe_sub(&z3, &x2, &z2);
    fe_square_two(&z3, &z3, &x3, &x3);
    fe_sub(&c, &a, &b);
    fe_add_multiple(&d, &a, 121665, &c);
    fe_mul_two(&x2, &a, &b, &z3, &z3, &x1);
    fe_mul(&z2, &c, &d);
  }
  return write_quotient(out, &x2, &z2);
}

// Reads a whole row, and keeps [window - 15.5] times its base.
static void select_from_row(addend *out, const f25519_entry *row, uint64_t window) {
  uint64_t negative = ~mask_of_bit(window >> (F25519_COMB_BITS - 1));
  uint64_t column = (window ^ negative) & (F25519_COMB_COLUMNS - 1);
  f25519_entry entry;
  scan_row(&entry, row, column);
  addend positive;
  addend_from_entry(&positive, &entry);
  fe_select(&out->sum, &positive.sum, &positive.difference, negative);
  fe_select(&out->difference, &positive.difference, &positive.sum, negative);
  fe_negate_if(&out->product, &positive.product, negative);
}

static NOINLINE void multiply_base(point *p, const uint8_t scalar[32], const f25519_comb *comb) {
  uint64_t k[4];
  addend q;
  copy_bytes(k, scalar, 32);
  addend_from_entry(&q, &comb->offset);
  fe_sub(&p->x, &q.sum, &q.difference);  // Magnitude 2 is small enough for the first addition.
  fe_add(&p->y, &q.sum, &q.difference);
  fe_from_words(&p->z, ONE);
  fe_mul(&p->t, &p->x, &p->y);
  for (unsigned row = 0; row < F25519_COMB_ROWS; row++) {
    select_from_row(&q, comb->entries + row * F25519_COMB_COLUMNS,
                    bits_at(k, 4, row * F25519_COMB_BITS));
    point_add(p, &q, true, 0);
  }
}

static void write_encoding(uint8_t out[32], const point *p, const fe *z_inverse) {
  fe t;
  uint64_t x[4], y[4];
  fe_mul(&t, &p->x, z_inverse);
  fe_to_words(x, &t);
  fe_mul(&t, &p->y, z_inverse);
  fe_to_words(y, &t);
  y[3] |= x[0] << 63;
  copy_bytes(out, y, 32);
}

static KERNEL_ABI f25519_fault portable_x25519_base(uint8_t out[32], const uint8_t scalar[32],
                                                    const f25519_comb *comb) {
  point p;
  fe numerator, denominator;
  multiply_base(&p, scalar, comb);
  fe_add(&numerator, &p.z, &p.y);
  fe_sub(&denominator, &p.z, &p.y);
  return write_quotient(out, &numerator, &denominator);
}

static KERNEL_ABI f25519_fault portable_ed25519_base(uint8_t out[32], const uint8_t scalar[32],
                                                     const f25519_comb *comb) {
  point p;
  multiply_base(&p, scalar, comb);
  f25519_fault fault = fe_invert(&p.z, &p.z);
  write_encoding(out, &p, &p.z);
  return fault;
}

static KERNEL_ABI f25519_fault portable_ed25519_base_pair(uint8_t out[64],
                                                          const uint8_t scalars[64],
                                                          const f25519_comb *comb) {
  point p, q;
  fe both, one;
  multiply_base(&p, scalars, comb);
  multiply_base(&q, scalars + 32, comb);
  fe_mul(&both, &p.z, &q.z);
  f25519_fault fault = fe_invert(&both, &both);
  fe_mul(&one, &both, &q.z);
  write_encoding(out, &p, &one);
  fe_mul(&one, &both, &p.z);
  write_encoding(out + 32, &q, &one);
  return fault;
}

#endif
