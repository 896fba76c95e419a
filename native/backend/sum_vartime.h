// Multi-scalar multiplication by Straus's method: all terms share one run of doublings, and each
// adds an odd multiple of its point for each digit of its scalar's width-w NAF. Compiled once for
// each back end over its arithmetic.
#ifndef F25519_SUM_VARTIME_H
#define F25519_SUM_VARTIME_H

#include "backend/decode_vartime.h"
#include "backend/multiples_vartime.h"

#define ROUNDS 256
#define TABLE_WIDTH 7
#define MAX_DIGITS 52  // 256 bits at width 5; narrower digits are for shorter scalars.
#define SHORT_SCALAR_BITS 160
#define NO_DIGIT UINT16_MAX

// Digits that are added in the same round form a list, so that zeros cost nothing.
typedef struct __attribute__((may_alias)) {
  uint16_t next;      // 64 * term + digit, or NO_DIGIT.
  uint16_t multiple;  // Twice its index in the term's table, plus POINT_SUBTRACT.
} scheduled_digit;

typedef struct __attribute__((may_alias)) {
  addend multiples[8];
  scheduled_digit digits[MAX_DIGITS];
} term_state;

_Static_assert(sizeof(term_state) <= sizeof(f25519_term_scratch), "a term fits its scratch");
_Static_assert(F25519_TABLE_COLUMNS == 1 << (TABLE_WIDTH - 2), "a row holds every digit");

// Files each digit of a term under its round. A digit at bit i goes to round i mod `span`, a
// power of two, and takes the rest of its weight from a later row of the table.
static void schedule_digits_vartime(uint16_t first[ROUNDS], scheduled_digit *digits,
                                    size_t term_index, const f25519_term *term, unsigned width,
                                    unsigned span) {
  uint64_t carry = 0;
  unsigned count = 0;
  for (unsigned position = 0; position < ROUNDS;) {
    uint64_t changes = bits_at(term->scalar, 4, position) ^ (0 - carry);
    if (changes == 0) {
      position += 64;
      continue;
    }
    position += (unsigned)__builtin_ctzll(changes);
    unsigned window = (unsigned)(bits_at(term->scalar, 4, position) & ((1u << width) - 1)) | 1;
    carry = window >> (width - 1);
    unsigned size = carry ? (1u << width) - window : window;
    unsigned round = position & (span - 1);
    unsigned index = (position - round) / F25519_TABLE_STEP * F25519_TABLE_COLUMNS + size / 2;
    digits[count].multiple = (uint16_t)(2 * index + (carry ^ term->negate));
    digits[count].next = first[round];
    first[round] = (uint16_t)(64 * term_index + count++);
    position += width;
  }
}

static void schedule_terms_vartime(uint16_t first[ROUNDS], term_state *states,
                                   const f25519_term *terms, size_t count) {
  // Tables alone need 16 rounds. Beside other points they get at least 128 anyway, and then two
  // of their rows are enough, which is kinder to the cache.
  unsigned table_span = F25519_TABLE_STEP;
  for (size_t i = 0; i < count; i++) {
    if (terms[i].point) table_span = ROUNDS / 2;
  }
  for (unsigned round = 0; round < ROUNDS; round++) first[round] = NO_DIGIT;
  for (size_t i = 0; i < count; i++) {
    if (terms[i].point) {
      unsigned width = bit_length_vartime(terms[i].scalar) <= SHORT_SCALAR_BITS ? 4 : 5;
      point p;
      point_from_affine(&p, terms[i].point);
      odd_addends_vartime(states[i].multiples, &p, 1u << (width - 2));
      schedule_digits_vartime(first, states[i].digits, i, &terms[i], width, ROUNDS);
    } else {
      schedule_digits_vartime(first, states[i].digits, i, &terms[i], TABLE_WIDTH, table_span);
    }
  }
}

// The result's T is stale.
static void projective_sum_vartime(point *sum, const f25519_term *terms, size_t count,
                                   f25519_term_scratch *scratch) {
  term_state *states = (term_state *)scratch;
  uint16_t first[ROUNDS];
  schedule_terms_vartime(first, states, terms, count);

  fe_from_words(&sum->x, ZERO);
  fe_from_words(&sum->y, ONE);
  fe_from_words(&sum->z, ONE);
  fe_from_words(&sum->t, ZERO);
  unsigned round = ROUNDS - 1;
  while (round > 0 && first[round] == NO_DIGIT) round--;
  for (;;) {
    for (unsigned id = first[round]; id != NO_DIGIT;) {
      const f25519_table *table = terms[id / 64].point ? NULL : terms[id / 64].table;
      const term_state *state = &states[id / 64];
      unsigned multiple = state->digits[id % 64].multiple;
      id = state->digits[id % 64].next;
      unsigned flags = (multiple & POINT_SUBTRACT) | (id == NO_DIGIT ? POINT_SKIP_T : 0);
      if (table) {
        point_add_entry_vartime(sum, &table->entries[multiple / 2], flags);
      } else {
        point_add_vartime(sum, &state->multiples[multiple / 2], flags);
      }
    }
    if (round == 0) return;
    unsigned doublings = 1;
    while (--round > 0 && first[round] == NO_DIGIT) doublings++;
    point_double_vartime(sum, doublings);
  }
}

static bool is_identity_vartime(const point *p) {
  fe difference;  // On the curve, y = 1 forces x = 0.
  fe_sub(&difference, &p->y, &p->z);
  return fe_is_zero_vartime(&difference);
}

// Overwrites the point, and does not read its T.
static f25519_order order_of_point_vartime(point *p) {
  if (is_identity_vartime(p)) return F25519_IDENTITY;
  point_double_vartime(p, 3);
  return is_identity_vartime(p) ? F25519_SMALL_ORDER : F25519_LARGE_ORDER;
}

static f25519_order order_of_sum_vartime(const f25519_term *terms, size_t count,
                                         f25519_term_scratch *scratch) {
  point sum;
  projective_sum_vartime(&sum, terms, count, scratch);
  return order_of_point_vartime(&sum);
}

static f25519_fault sum_vartime(f25519_affine *out, const f25519_term *terms, size_t count,
                                f25519_term_scratch *scratch) {
  point sum;
  projective_sum_vartime(&sum, terms, count, scratch);
  f25519_fault fault = fe_invert(&sum.z, &sum.z);
  fe_mul_to_words(out->x, &sum.x, &sum.z);
  fe_mul_to_words(out->y, &sum.y, &sum.z);
  return fault;
}

#endif
