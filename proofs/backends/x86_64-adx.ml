needs "proofs/routines/certify.ml";;

certify (assemble x86_64 "x86_64/adx.S" "adx") (scalar_backend X25519_IN_WORDS);;
