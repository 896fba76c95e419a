needs "proofs/routines/certify.ml";;
needs "proofs/routines/neon-ladder.ml";;

certify (assemble arm64 "arm64/narrow.S" "narrow") (scalar_backend X25519_ON_NEON);;
