needs "proofs/routines/certify.ml";;

certify (assemble arm64 "arm64/wide.S" "wide") (scalar_backend X25519_IN_WORDS);;
