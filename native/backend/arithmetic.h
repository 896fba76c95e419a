// The arithmetic of one back end, under the names that the shared C loops use.
//
// A back end's file includes this once. With KERNEL(name) defined as the symbol of one of its
// assembly routines it gets those, else the portable C. Outputs may alias inputs.
//
//   fe                                  a field element
//   fe_from_words(out, words)           from a number below 2^255
//   fe_to_words(words, a)               fully reduced
//   fe_add, fe_sub, fe_mul(out, a, b)   callers keep to the magnitudes of portable/field.h
//   fe_square(out, a)
//   fe_invert(out, a)                   0 for 0; returns an f25519_fault
//
//   point_add_vartime(p, addend, flags), point_add_entry_vartime(p, entry, flags)
//   point_double_vartime(p, times)      times >= 1; does not read T
//     A point's coordinates come from fe_from_words, a multiplication or these three.
//
//   fe_lanes                            FE_LANES elements that are quicker to work on together
//   lanes_load(out, fe[FE_LANES]), lanes_store(fe[FE_LANES], a)
//   lanes_mul(out, a, b), lanes_square(out, a, times)   times >= 1
#ifndef F25519_ARITHMETIC_H
#define F25519_ARITHMETIC_H

#ifdef KERNEL
#include "backend/assembly.h"
#else
#include "portable/field.h"
#include "portable/group.h"
#include "portable/invert.h"
#endif

#include "backend/lanes.h"

#endif
