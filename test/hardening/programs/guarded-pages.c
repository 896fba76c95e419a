// The main function of a shared library that is linked as the addon is, so that the loader turns
// BTI on for it. Runs every operation and a verification on every back end. With an argument, it
// calls past a landing pad instead.
#include <stdio.h>

#include "operations.h"
#include "subjects.h"

static void do_nothing(void) { __asm__ volatile("nop"); }

static bool verifies_own_signature(const f25519_backend *backend, const uint8_t seed[32]) {
  static f25519_prepared_key prepared;
  const f25519_domain domain = {F25519_PURE, 0, NULL};
  f25519_claim claim;
  f25519_sha512 hash;
  f25519_sign(backend, claim.signature, claim.public_key, seed, &domain, NULL, 0);
  f25519_challenge_begin(backend, &hash, &domain, &claim);
  f25519_sha512_finish(backend, &hash, claim.challenge);
  f25519_prepare_key_vartime(backend, &prepared, claim.public_key);
  return f25519_verify_vartime(backend, &claim, F25519_STRICT) == F25519_OK &&
         f25519_verify_prepared_vartime(backend, &claim, &prepared, F25519_STRICT) == F25519_OK;
}

__attribute__((visibility("default"))) int main(int argc, char **argv) {
  (void)argv;
  void (*volatile target)(void) = (void (*)(void))((uintptr_t)do_nothing + (argc > 1 ? 4 : 0));
  target();

  const uint8_t secrets[SECRET_BYTES] = {1};
  stage_secrets(secrets);
  for (size_t i = 0; subject_at(i); i++) {
    for (const operation *op = OPERATIONS; op->name; op++) op->run(subject_at(i));
    if (verifies_own_signature(subject_at(i), secrets)) puts(subject_at(i)->name);
  }
  return 0;
}
