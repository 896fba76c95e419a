// Four independent sums of a table's term and two points' terms, one in each vector lane. All lanes
// add in the same rounds, so the digits are regular rather than sparse.
#ifndef F25519_LANE_SUMS_VARTIME_H
#define F25519_LANE_SUMS_VARTIME_H

#include "backend/sum_vartime.h"

#define SUMS F25519_SUM_LANES
#define TERMS_PER_SUM 3
#define POINT_DIGIT_BITS 4
#define POINT_MULTIPLES 9  // From 0 to 8.
#define TABLE_DIGIT_BITS 6
#define TABLE_DIGITS 43

typedef struct __attribute__((may_alias)) {
  lane_group x, y, z, t;
} lane_point;

typedef struct __attribute__((may_alias)) {
  lane_group sum, difference, product, z2, negated_product;
} lane_addend;

// Each part comes from the same lane of the group, or from the number, that its pointer names.
// The flags are 0 or POINT_SKIP_T.
KERNEL_ABI void SUMS_KERNEL(add_addends_vartime)(const lane_group *parts[4][SUMS], size_t flags,
                                                 lane_point *p);
KERNEL_ABI void SUMS_KERNEL(add_entries_vartime)(const uint64_t *parts[3][SUMS],
                                                 const uint64_t negative[SUMS], lane_point *p);
KERNEL_ABI void SUMS_KERNEL(make_addends_vartime)(lane_addend *out, const lane_group *twice_d,
                                                  const lane_point *p);
KERNEL_ABI void SUMS_KERNEL(double_vartime)(size_t times, size_t flags, lane_point *p);

static void lanes_from_words(lane_group *out, const uint64_t *const words[SUMS]) {
  fe elements[SUMS];
  for (int lane = 0; lane < SUMS; lane++) fe_from_words(&elements[lane], words[lane]);
  LANES_KERNEL(lanes_load)(out, elements);
}

static void fill_lanes(lane_group *out, const uint64_t words[4]) {
  lanes_from_words(out, (const uint64_t *[SUMS]){words, words, words, words});
}

static void set_identities(lane_point *p) {
  fill_lanes(&p->x, ZERO);
  fill_lanes(&p->y, ONE);
  fill_lanes(&p->z, ONE);
  fill_lanes(&p->t, ZERO);
}

static void add_multiples_vartime(lane_point *p, const lane_addend *multiples,
                                  const int digits[SUMS], size_t flags) {
  const lane_group *parts[4][SUMS];
  for (int lane = 0; lane < SUMS; lane++) {
    int negative = digits[lane] < 0;
    const lane_addend *q = &multiples[negative ? -digits[lane] : digits[lane]];
    parts[negative][lane] = &q->sum;
    parts[!negative][lane] = &q->difference;
    parts[2][lane] = negative ? &q->negated_product : &q->product;
    parts[3][lane] = &q->z2;
  }
  SUMS_KERNEL(add_addends_vartime)(parts, flags, p);
}

// `terms` is the first lane's term; the others follow a sum apart.
static void make_multiples_vartime(lane_addend multiples[POINT_MULTIPLES],
                                   const f25519_term *terms) {
  static const int once[SUMS] = {1, 1, 1, 1};
  const uint64_t *x[SUMS], *y[SUMS];
  lane_point p;
  lane_group twice_d;
  fill_lanes(&twice_d, CURVE_2D);
  set_identities(&p);
  SUMS_KERNEL(make_addends_vartime)(&multiples[0], &twice_d, &p);
  for (int lane = 0; lane < SUMS; lane++) {
    x[lane] = terms[lane * TERMS_PER_SUM].point->x;
    y[lane] = terms[lane * TERMS_PER_SUM].point->y;
  }
  lanes_from_words(&p.x, x);
  lanes_from_words(&p.y, y);
  LANES_KERNEL(lanes_mul)(&p.t, &p.x, &p.y);
  for (int i = 1; i < POINT_MULTIPLES; i++) {
    if (i > 1) add_multiples_vartime(&p, multiples, once, 0);
    SUMS_KERNEL(make_addends_vartime)(&multiples[i], &twice_d, &p);
  }
}

// Booth's digit at this bit, from -8 to 8.
static int point_digit(const f25519_term *term, unsigned position) {
  int window = (int)(position ? bits_at(term->scalar, 4, position - 1) : term->scalar[0] << 1) & 31;
  int digit = (window + 1) / 2 - (window & 16);
  return term->negate ? -digit : digit;
}

// A table has only odd multiples, so an even scalar gets L added. Its point has order L.
static void make_odd_vartime(uint64_t out[4], const uint64_t scalar[4]) {
  uint64_t carry = 0, mask = (scalar[0] & 1) - 1;
  for (int i = 0; i < 4; i++) {
    uint64_t added = (GROUP_ORDER[i] & mask) + carry;  // No word of L is all ones.
    out[i] = scalar[i] + added;
    carry = out[i] < added;
  }
}

// Adds digit `index` of each odd scalar. The digits are odd, from -63 to 63.
static void add_table_digits_vartime(lane_point *p, const f25519_term *terms,
                                     uint64_t scalars[SUMS][4], unsigned index) {
  const uint64_t *parts[3][SUMS];
  uint64_t negative[SUMS];
  unsigned position = TABLE_DIGIT_BITS * index;
  for (int lane = 0; lane < SUMS; lane++) {
    const f25519_term *term = &terms[lane * TERMS_PER_SUM];
    int digit = (int)(bits_at(scalars[lane], 4, position) & 127) | 1;
    if (index + 1 < TABLE_DIGITS) digit -= 64;
    int subtract = (digit < 0) ^ term->negate;
    const f25519_entry *row =
        term->table->entries + position / F25519_TABLE_STEP * F25519_TABLE_COLUMNS;
    const f25519_entry *entry = &row[(digit < 0 ? -digit : digit) / 2];
    parts[subtract][lane] = entry->sum;
    parts[!subtract][lane] = entry->difference;
    parts[2][lane] = entry->product;
    negative[lane] = 0 - (uint64_t)subtract;
  }
  SUMS_KERNEL(add_entries_vartime)(parts, negative, p);
}

_Static_assert((2 * POINT_MULTIPLES + 1) * sizeof(lane_addend) <=
                   F25519_MAX_TERMS * sizeof(f25519_term_scratch),
               "the multiples fit the scratch, once aligned");

static void orders_of_sums_vartime(f25519_order *orders, const f25519_term *terms,
                                   f25519_term_scratch *scratch) {
  uint8_t *room = (uint8_t *)scratch;
  lane_addend *multiples = (lane_addend *)(room + (0 - (uintptr_t)room) % _Alignof(lane_addend));
  uint64_t table_scalars[SUMS][4];
  int bits = F25519_TABLE_STEP;
  for (int i = 0; i < SUMS * TERMS_PER_SUM; i++) {
    if (i % TERMS_PER_SUM == 0) {
      make_odd_vartime(table_scalars[i / TERMS_PER_SUM], terms[i].scalar);
    } else if (bit_length_vartime(terms[i].scalar) > bits) {
      bits = bit_length_vartime(terms[i].scalar);
    }
  }
  for (int j = 0; j < 2; j++)
    make_multiples_vartime(multiples + j * POINT_MULTIPLES, terms + 1 + j);

  // A table's digit at bit i is added in round i mod 16, which is even.
  lane_point sum;
  set_identities(&sum);
  for (unsigned round = (unsigned)bits / POINT_DIGIT_BITS * POINT_DIGIT_BITS;;) {
    for (unsigned i = 0; round < F25519_TABLE_STEP && i < TABLE_DIGITS; i++) {
      if (TABLE_DIGIT_BITS * i % F25519_TABLE_STEP == round) {
        add_table_digits_vartime(&sum, terms, table_scalars, i);
      }
    }
    for (int j = 0; round % POINT_DIGIT_BITS == 0 && j < 2; j++) {
      int digits[SUMS];
      for (int lane = 0; lane < SUMS; lane++) {
        digits[lane] = point_digit(&terms[lane * TERMS_PER_SUM + 1 + j], round);
      }
      add_multiples_vartime(&sum, multiples + j * POINT_MULTIPLES, digits, j ? POINT_SKIP_T : 0);
    }
    if (round == 0) break;
    unsigned doublings = round > F25519_TABLE_STEP ? POINT_DIGIT_BITS : 2;
    SUMS_KERNEL(double_vartime)(doublings, 0, &sum);
    round -= doublings;
  }

  fe x[SUMS], y[SUMS], z[SUMS];
  LANES_KERNEL(lanes_store)(x, &sum.x);
  LANES_KERNEL(lanes_store)(y, &sum.y);
  LANES_KERNEL(lanes_store)(z, &sum.z);
  for (int lane = 0; lane < SUMS; lane++) {
    point p = {.x = x[lane], .y = y[lane], .z = z[lane], .t = z[lane]};
    orders[lane] = order_of_point_vartime(&p);
  }
}

#endif
