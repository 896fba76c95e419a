// The seam between the protocols and the back ends: whole operations on standard encodings.
// No back end's limb layout crosses it. Numbers are little-endian, in bytes or in 64-bit words.
#ifndef F25519_BACKEND_H
#define F25519_BACKEND_H

#include "core/fast25519.h"
#include "tables/tables.h"

// The x86-64 assembly has one calling convention on every system, which Windows must be told.
#if defined(_WIN32) && defined(__x86_64__)
#define KERNEL_ABI __attribute__((sysv_abi))
#else
#define KERNEL_ABI
#endif

// Zero, unless an inversion's check of its own result failed. Derived from secrets: never
// branch on it.
typedef uint64_t f25519_fault;

// The whole multiplications. Each buffer has 32 bytes, or 64 for a pair.
typedef KERNEL_ABI f25519_fault ladder_kernel(uint8_t *out, const uint8_t *scalar,
                                              const uint8_t *u);
typedef KERNEL_ABI f25519_fault base_kernel(uint8_t *out, const uint8_t *scalar,
                                            const f25519_comb *comb);

// One summand of a multi-scalar multiplication: [scalar]P, or its negative.
typedef struct {
  const f25519_affine *point;  // P, or null if `table` is given.
  const f25519_table *table;   // The multiples of P.
  uint64_t scalar[4];          // Below 2^255.
  bool negate;
} f25519_term;

// Room for a back end to work on one term.
typedef struct {
  uint64_t words[188];
} f25519_term_scratch;

#define F25519_MAX_TERMS (2 * F25519_MAX_BATCH + 1)

typedef enum { F25519_IDENTITY, F25519_SMALL_ORDER, F25519_LARGE_ORDER } f25519_order;

// How many ladders `x25519_lanes` runs at once.
#define F25519_LADDER_LANES 4

// How many sums `orders_of_sums_vartime` takes.
#define F25519_SUM_LANES 4

struct f25519_backend {
  const char *name;

  // These take secrets.

  void (*sha512_blocks)(uint64_t state[8], const uint8_t *blocks, size_t count);
  // RFC 7748's function: clamps the scalar, and ignores the top bit of u.
  ladder_kernel *x25519;
  // The same for four pairs of scalar and u. Null where that is no faster than one by one.
  f25519_fault(KERNEL_ABI *x25519_lanes)(uint8_t out[128], const uint8_t pairs[256]);
  // [scalar]B for a scalar below 2^255: as a Montgomery u, then as an Edwards encoding.
  base_kernel *x25519_base;
  base_kernel *ed25519_base;
  // Two of the latter, sharing one inversion.
  base_kernel *ed25519_base_pair;
  // wide mod L, and (a * b + c) mod L, for any inputs. `out` may be one of them.
  void(KERNEL_ABI *scalar_reduce)(uint8_t out[32], const uint8_t wide[64]);
  void(KERNEL_ABI *scalar_muladd)(uint8_t out[32], const uint8_t a[32], const uint8_t b[32],
                                  const uint8_t c[32]);

  // These take public data only.

  // Decodes as ZIP 215 does: y is reduced, and the sign of x = 0 is ignored.
  void (*decode_vartime)(f25519_affine *points, bool *on_curve, const uint8_t *const *encodings,
                         size_t count);
  // The order of the sum of up to F25519_MAX_TERMS terms, with one scratch for each.
  f25519_order (*order_of_sum_vartime)(const f25519_term *terms, size_t count,
                                       f25519_term_scratch *scratch);
  // The orders of F25519_SUM_LANES sums, with F25519_MAX_TERMS scratches. Each has a term of
  // B's table, with a scalar below L, and then two of points. Null where that is no faster than one
  // by one.
  void (*orders_of_sums_vartime)(f25519_order *orders, const f25519_term *terms,
                                 f25519_term_scratch *scratch);
  // The value of a sum, from the same arguments as its order.
  f25519_fault (*sum_vartime)(f25519_affine *sum, const f25519_term *terms, size_t count,
                              f25519_term_scratch *scratch);
  // entries[r * columns + c] = [(2c + 1) * 2^(r * step)]P, for up to F25519_TABLE_COLUMNS columns.
  f25519_fault (*odd_multiples_vartime)(f25519_entry *entries, const f25519_affine *point,
                                        unsigned rows, unsigned columns, unsigned step);
  // (1 + y) / (1 - y).
  f25519_fault (*montgomery_u_vartime)(uint8_t out[32], const f25519_affine *point);
};

extern const f25519_backend f25519_portable;
extern const f25519_backend f25519_x86_64_avx2, f25519_x86_64_adx, f25519_x86_64_baseline;
extern const f25519_backend f25519_arm64_wide, f25519_arm64_narrow;

void f25519_sha512_blocks_portable(uint64_t state[8], const uint8_t *blocks, size_t count);

#endif
