// Edwards points over the including back end's `fe`. The assembly relies on these layouts.
#ifndef F25519_POINT_H
#define F25519_POINT_H

#include "backend/backend.h"

// (x, y) = (X / Z, Y / Z), and T = X Y / Z.
typedef struct {
  fe x, y, z, t;
} point;

// A point ready to be added: Y + X, Y - X, 2 d T and 2 Z. An f25519_entry is one with z2 = 1.
typedef struct __attribute__((may_alias)) {
  fe sum, difference, product, z2;
} addend;

enum {
  POINT_SUBTRACT = 1,
  POINT_SKIP_T = 2,  // Leaves T stale, which only another addition would notice.
  POINT_AFFINE = 4,  // The addend has no z2.
};

#endif
