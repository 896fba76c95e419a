// Conversions between forms of a point, and tables of its multiples. Compiled once for each back
// end over its arithmetic.
#ifndef F25519_MULTIPLES_VARTIME_H
#define F25519_MULTIPLES_VARTIME_H

#include "backend/arithmetic.h"
#include "tables/constants.h"

static void point_from_affine(point *out, const f25519_affine *affine) {
  fe_from_words(&out->x, affine->x);
  fe_from_words(&out->y, affine->y);
  fe_from_words(&out->z, ONE);
  fe_mul(&out->t, &out->x, &out->y);
}

static void addend_from_point(addend *out, const point *p) {
  fe d2;
  fe_from_words(&d2, CURVE_2D);
  fe_add(&out->sum, &p->y, &p->x);
  fe_sub(&out->difference, &p->y, &p->x);
  fe_mul(&out->product, &p->t, &d2);
  fe_add(&out->z2, &p->z, &p->z);
}

static void fe_mul_to_words(uint64_t words[4], const fe *a, const fe *b) {
  fe product;
  fe_mul(&product, a, b);
  fe_to_words(words, &product);
}

// out[i] = [2i + 1]p, for count >= 1.
static void odd_addends_vartime(addend *out, const point *p, unsigned count) {
  point multiple;
  addend twice;
  copy_bytes(&multiple, p, sizeof multiple);
  addend_from_point(&out[0], p);
  point_double_vartime(&multiple, 1);
  addend_from_point(&twice, &multiple);
  copy_bytes(&multiple, p, sizeof multiple);
  for (unsigned i = 1; i < count; i++) {
    point_add_vartime(&multiple, &twice, 0);
    addend_from_point(&out[i], &multiple);
  }
}

// Divides each addend by its z2, with one inversion for all (Montgomery's trick).
static f25519_fault entries_from_addends(f25519_entry *entries, const addend *addends,
                                         unsigned count) {
  fe before[F25519_TABLE_COLUMNS + 1];  // The product of the z2 of all earlier addends.
  fe_from_words(&before[0], ONE);
  for (unsigned i = 0; i < count; i++) fe_mul(&before[i + 1], &before[i], &addends[i].z2);
  fe inverse, scale;
  f25519_fault fault = fe_invert(&inverse, &before[count]);
  for (unsigned i = count; i-- > 0;) {
    fe_mul(&scale, &inverse, &before[i]);
    fe_mul(&inverse, &inverse, &addends[i].z2);
    fe_mul_to_words(entries[i].sum, &addends[i].sum, &scale);
    fe_mul_to_words(entries[i].difference, &addends[i].difference, &scale);
    fe_mul_to_words(entries[i].product, &addends[i].product, &scale);
  }
  return fault;
}

static f25519_fault odd_multiples_vartime(f25519_entry *entries, const f25519_affine *affine,
                                          unsigned rows, unsigned columns, unsigned step) {
  point p;
  addend addends[F25519_TABLE_COLUMNS];
  f25519_fault fault = 0;
  point_from_affine(&p, affine);
  for (unsigned row = 0; row < rows; row++) {
    if (row > 0) point_double_vartime(&p, step);
    odd_addends_vartime(addends, &p, columns);
    fault |= entries_from_addends(entries + row * columns, addends, columns);
  }
  return fault;
}

static f25519_fault montgomery_u_vartime(uint8_t out[32], const f25519_affine *affine) {
  fe one, y, numerator, denominator;
  uint64_t words[4];
  fe_from_words(&one, ONE);
  fe_from_words(&y, affine->y);
  fe_add(&numerator, &one, &y);
  fe_sub(&denominator, &one, &y);
  f25519_fault fault = fe_invert(&denominator, &denominator);
  fe_mul_to_words(words, &numerator, &denominator);
  copy_bytes(out, words, 32);
  return fault;
}

#endif
