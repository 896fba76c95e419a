// The Edwards group law in extended coordinates (Hisil, Wong, Carter and Dawson). The formulas
// are complete. A point's coordinates have magnitude 1, an addend's at most 2.
#ifndef F25519_PORTABLE_GROUP_H
#define F25519_PORTABLE_GROUP_H

#include "backend/point.h"

// p += q or p -= q, given the products that involve q. Only public flags steer it.
static ALWAYS_INLINE void point_add_parts(point *p, const fe *sum, const fe *difference,
                                          const fe *product, const fe *zz, unsigned flags) {
  fe a, b, c, e, f, g, h;
  bool subtract = flags & POINT_SUBTRACT;
  fe_sub(&a, &p->y, &p->x);
  fe_add(&b, &p->y, &p->x);
  fe_mul(&a, &a, subtract ? sum : difference);
  fe_mul(&b, &b, subtract ? difference : sum);
  fe_mul(&c, &p->t, product);
  fe_sub(&e, &b, &a);
  fe_add(&h, &b, &a);
  fe_sub(subtract ? &g : &f, zz, &c);
  fe_add(subtract ? &f : &g, zz, &c);
  fe_mul(&p->x, &e, &f);
  fe_mul(&p->y, &g, &h);
  fe_mul(&p->z, &f, &g);
  if (!(flags & POINT_SKIP_T)) fe_mul(&p->t, &e, &h);
}

static NOINLINE MAYBE_UNUSED void point_add_vartime(point *p, const addend *q, unsigned flags) {
  fe zz;
  fe_mul(&zz, &p->z, &q->z2);
  point_add_parts(p, &q->sum, &q->difference, &q->product, &zz, flags);
}

static ALWAYS_INLINE void addend_from_entry(addend *out, const f25519_entry *entry) {
  fe_from_words(&out->sum, entry->sum);
  fe_from_words(&out->difference, entry->difference);
  fe_from_words(&out->product, entry->product);
}

static NOINLINE MAYBE_UNUSED void point_add_entry_vartime(point *p, const f25519_entry *entry,
                                                          unsigned flags) {
  addend q;
  addend_from_entry(&q, entry);
  point_add_parts(p, &q.sum, &q.difference, &q.product, &p->z, flags);
}

static NOINLINE MAYBE_UNUSED void point_double_vartime(point *p, size_t times) {
  fe xx, yy, e, f, g, h;
  do {
    fe_add(&e, &p->x, &p->y);
    fe_square(&xx, &p->x);
    fe_square(&yy, &p->y);
    fe_square(&f, &p->z);
    fe_square(&e, &e);
    fe_add(&h, &xx, &yy);
    fe_sub(&g, &xx, &yy);
    fe_sub(&e, &h, &e);  // Magnitude 3.
    fe_add(&f, &f, &f);
    fe_add(&f, &f, &g);  // Magnitude 4.
    fe_mul(&p->x, &e, &f);
    fe_mul(&p->y, &g, &h);
    fe_mul(&p->z, &f, &g);
  } while (--times > 0);
  fe_mul(&p->t, &e, &h);
}

#endif
