// The entries of an f25519_backend that back ends fill in alike.
#ifndef F25519_OPERATIONS_H
#define F25519_OPERATIONS_H

#include "backend/sum_vartime.h"

#define SUM_OPERATIONS                                                      \
  .order_of_sum_vartime = order_of_sum_vartime, .sum_vartime = sum_vartime, \
  .odd_multiples_vartime = odd_multiples_vartime, .montgomery_u_vartime = montgomery_u_vartime

#define VARTIME_OPERATIONS .decode_vartime = decode_vartime, SUM_OPERATIONS

#define SCALAR_OPERATIONS(from) \
  .scalar_reduce = from(scalar_reduce), .scalar_muladd = from(scalar_muladd)

#define BASE_OPERATIONS(from)                                           \
  .x25519_base = from(x25519_base), .ed25519_base = from(ed25519_base), \
  .ed25519_base_pair = from(ed25519_base_pair)

// All but the hash, for a back end with one set of kernels and no lanes.
#define CURVE_OPERATIONS(from) \
  .x25519 = from(x25519), BASE_OPERATIONS(from), SCALAR_OPERATIONS(from), VARTIME_OPERATIONS

#endif
