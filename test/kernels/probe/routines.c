// Compiled in place of a back end's own file, which PROBE_SOURCE names, to see all that it sees.
// PROBE_BACKEND is the f25519_backend that the file defines.
#include PROBE_SOURCE

#include "core/lattice_vartime.h"
#include "core/terms.h"
#include "probe.h"

static const f25519_backend *const probed = &PROBE_BACKEND;

typedef uint64_t coordinates[4][4];  // X, Y, Z and T, each below 2^255.

static bool same_text(const char *a, const char *b) {
  while (*a && *a == *b) a++, b++;
  return *a == *b;
}

static void name_backend(char *name, size_t index) {
  const f25519_backend *backend = f25519_backend_at(index);
  for (const char *text = backend ? backend->name : ""; *text;) *name++ = *text++;
}

static void describe_field(uint8_t description[2]) {
#ifdef FE_LIMBS
  description[0] = FE_LIMBS;
#else
  description[0] = 4;
#endif
  description[1] = FE_LANES;
}

// The lanes alias as the elements do.
static void multiply_lanes(fe *out, const fe *a, const fe *b) {
  fe_lanes first, second, third;
  fe_lanes *right = b == a ? &first : &second;
  fe_lanes *product = out == a ? &first : out == b ? right : &third;
  lanes_load(&first, a);
  lanes_load(right, b);
  lanes_mul(product, &first, right);
  lanes_store(out, product);
}

static void square_lanes(fe *out, const fe *a, size_t times) {
  fe_lanes first, second;
  fe_lanes *square = out == a ? &first : &second;
  lanes_load(&first, a);
  lanes_square(square, &first, times);
  lanes_store(out, square);
}

static point load_point(coordinates words) {
  point p;
  fe_from_words(&p.x, words[0]);
  fe_from_words(&p.y, words[1]);
  fe_from_words(&p.z, words[2]);
  fe_from_words(&p.t, words[3]);
  return p;
}

static void store_point(coordinates words, const point *p) {
  fe_to_words(words[0], &p->x);
  fe_to_words(words[1], &p->y);
  fe_to_words(words[2], &p->z);
  fe_to_words(words[3], &p->t);
}

static void add_point(coordinates sum, coordinates other, unsigned flags) {
  point p = load_point(sum), q = load_point(other);
  addend prepared;
  addend_from_point(&prepared, &q);
  point_add_vartime(&p, &prepared, flags);
  store_point(sum, &p);
}

static void add_entry(coordinates sum, const f25519_entry *entry, unsigned flags) {
  point p = load_point(sum);
  point_add_entry_vartime(&p, entry, flags);
  store_point(sum, &p);
}

static void double_point(coordinates words, size_t times) {
  point p = load_point(words);
  point_double_vartime(&p, times);
  store_point(words, &p);
}

// [scalars[0]]B - [scalars[1]]P, with B from its table.
static f25519_fault sum_with_base(f25519_affine *sum, const uint8_t *scalars,
                                  const f25519_affine *p) {
  f25519_term terms[2];
  f25519_term_scratch scratch[2];
  set_base_term(&terms[0], scalars);
  set_point_term(&terms[1], p, scalars + 32, true);
  return probed->sum_vartime(sum, terms, 2, scratch);
}

static f25519_fault odd_multiples(f25519_entry *entries, const f25519_affine *p, unsigned columns) {
  return probed->odd_multiples_vartime(entries, p, 2, columns, F25519_TABLE_STEP);
}

// Writes `count` points, then as many flags.
static void decode(f25519_affine *points, const uint8_t *encodings, size_t count) {
  const uint8_t *each[2 * F25519_MAX_BATCH];
  for (size_t i = 0; i < count; i++) each[i] = encodings + 32 * i;
  probed->decode_vartime(points, (bool *)(points + count), each, count);
}

static void hash_message(uint8_t digest[64], const uint8_t *message, size_t length) {
  f25519_sha512 hash;
  f25519_sha512_begin(&hash);
  f25519_sha512_update(probed, &hash, message, length);
  f25519_sha512_finish(probed, &hash, digest);
}

// Writes the signature, then the public key.
static f25519_status sign_message(uint8_t out[96], const uint8_t seed[32], const uint8_t *message,
                                  size_t length) {
  static const f25519_domain pure = {.variant = F25519_PURE};
  return f25519_sign(probed, out, out + 64, seed, &pure, message, length);
}

static f25519_status verify_prepared(const f25519_claim *claim, f25519_rule rule) {
  static f25519_prepared_key key;
  f25519_status status = f25519_prepare_key_vartime(probed, &key, claim->public_key);
  return status ? status : f25519_verify_prepared_vartime(probed, claim, &key, rule);
}

static bool verify_batch(uint8_t *verdicts, const f25519_claim *claims, size_t count,
                         f25519_rule rule) {
  static f25519_workspace workspace;
  static const uint8_t entropy[32] = {25, 5, 19};
  return f25519_verify_batch_vartime(probed, verdicts, claims, count, rule, entropy, &workspace);
}

#define NUMBER(i) call->operands[i]
#define AT(i) ((void *)(call->memory + NUMBER(i)))
#define FUNCTION(name, expression)       \
  if (same_text(call->routine, #name)) { \
    call->result = (expression);         \
    call->is_known = 1;                  \
  }
#define PROCEDURE(name, statement) FUNCTION(name, (statement, 0))

void probe_run(probe_call *call) {
  PROCEDURE(name_backend, name_backend(AT(0), NUMBER(1)));
  PROCEDURE(describe_field, describe_field(AT(0)));

  PROCEDURE(fe_from_words, fe_from_words(AT(0), AT(1)));
  PROCEDURE(fe_to_words, fe_to_words(AT(0), AT(1)));
  PROCEDURE(fe_add, fe_add(AT(0), AT(1), AT(2)));
  PROCEDURE(fe_sub, fe_sub(AT(0), AT(1), AT(2)));
  PROCEDURE(fe_mul, fe_mul(AT(0), AT(1), AT(2)));
  PROCEDURE(fe_square, fe_square(AT(0), AT(1)));
  FUNCTION(fe_invert, fe_invert(AT(0), AT(1)));
  PROCEDURE(lanes_mul, multiply_lanes(AT(0), AT(1), AT(2)));
  PROCEDURE(lanes_square, square_lanes(AT(0), AT(1), NUMBER(2)));
#ifdef FE_LIMBS
  PROCEDURE(fe_add_multiple, fe_add_multiple(AT(0), AT(1), (int32_t)NUMBER(2), AT(3)));
#endif

  PROCEDURE(scalar_reduce, probed->scalar_reduce(AT(0), AT(1)));
  PROCEDURE(scalar_muladd, probed->scalar_muladd(AT(0), AT(1), AT(2), AT(3)));
  PROCEDURE(short_fraction, f25519_short_fraction_vartime(AT(0), AT(1)));

  PROCEDURE(point_add, add_point(AT(0), AT(1), NUMBER(2)));
  PROCEDURE(point_add_entry, add_entry(AT(0), AT(1), NUMBER(2)));
  PROCEDURE(point_double, double_point(AT(0), NUMBER(1)));
  FUNCTION(sum_with_base, sum_with_base(AT(0), AT(1), AT(2)));
  FUNCTION(odd_multiples, odd_multiples(AT(0), AT(1), NUMBER(2)));
  PROCEDURE(decode, decode(AT(0), AT(1), NUMBER(2)));
  FUNCTION(montgomery_u, probed->montgomery_u_vartime(AT(0), AT(1)));

  FUNCTION(x25519, probed->x25519(AT(0), AT(1), AT(2)));
  FUNCTION(x25519_batch, f25519_x25519_batch(probed, AT(0), AT(1), NUMBER(2)));
  FUNCTION(x25519_base, probed->x25519_base(AT(0), AT(1), f25519_base_comb()));
  FUNCTION(ed25519_base, probed->ed25519_base(AT(0), AT(1), f25519_base_comb()));
  FUNCTION(ed25519_base_pair, probed->ed25519_base_pair(AT(0), AT(1), f25519_base_comb()));

  PROCEDURE(sha512, hash_message(AT(0), AT(1), NUMBER(2)));
  FUNCTION(sign, sign_message(AT(0), AT(1), AT(2), NUMBER(3)));
  FUNCTION(verify, f25519_verify_vartime(probed, AT(0), NUMBER(1)));
  FUNCTION(verify_prepared, verify_prepared(AT(0), NUMBER(1)));
  FUNCTION(verify_batch, verify_batch(AT(0), AT(1), NUMBER(2), NUMBER(3)));
}
