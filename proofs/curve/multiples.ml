(* Multiples of the base point and of its half. *)

needs "proofs/curve/edwards.ml";;

prioritize_int();;

let BASE_ON_CURVE = prove
 (`E_25519 IN group_carrier edwards25519_group`,
  REWRITE_TAC[E_25519; ON_CURVE] THEN EVALUATE_MOD_P_TAC);;

let HALF_BASE_ON_CURVE = prove
 (`half_base IN group_carrier edwards25519_group`,
  REWRITE_TAC[half_base; ON_CURVE] THEN EVALUATE_MOD_P_TAC);;

(* Checks a sum without dividing. *)
let GROUP_LAW_CONVERSE = prove_unfolded
 (`!x1 y1 x2 y2 x y.
      let k = &d_25519 * x1 * y1 * x2 * y2 in
      (x1,y1) IN group_carrier edwards25519_group /\ (x2,y2) IN group_carrier edwards25519_group /\
      (x * (&1 + k) == x1 * y2 + y1 * x2) (mod &p_25519) /\
      (y * (&1 - k) == y1 * y2 + x1 * x2) (mod &p_25519)
      ==> group_mul edwards25519_group (x1,y1) (x2,y2) = (x rem &p_25519, y rem &p_25519)`,
  REPEAT STRIP_TAC THEN
  ASSUME_SUM_TAC (`x1:int`,`y1:int`) (`x2:int`,`y2:int`) (`x3:int`,`y3:int`) THEN
  REWRITE_TAC[PAIR_EQ] THEN CONJ_TAC THEN MATCH_MP_TAC CANONICAL_UNIQUE THEN
  REWRITE_TAC[REM_P_BOUNDS; INT_CONG_RREM; CONJ_ASSOC] THEN
  (CONJ_TAC THENL [ASM_MESON_TAC[ON_CURVE]; ALL_TAC]) THENL
   [CANCELLING_TAC `&1 + &d_25519 * x1 * y1 * x2 * y2`;
    CANCELLING_TAC `&1 - &d_25519 * x1 * y1 * x2 * y2`]);;

let HALF_BASE_DOUBLE = prove
 (`group_mul edwards25519_group half_base half_base = E_25519`,
  SUBGOAL_THEN `E_25519 = (FST E_25519 rem &p_25519, SND E_25519 rem &p_25519)` SUBST1_TAC THENL
   [REWRITE_TAC[E_25519; PAIR_EQ; p_25519] THEN CONV_TAC INT_REDUCE_CONV;
    REWRITE_TAC[half_base] THEN MATCH_MP_TAC GROUP_LAW_CONVERSE THEN
    REWRITE_TAC[REWRITE_RULE[half_base] HALF_BASE_ON_CURVE; E_25519] THEN EVALUATE_MOD_P_TAC]);;

let HALF_MULTIPLE_DOUBLE = prove
 (`!n. half_multiple (&2 * n) = base_multiple n`,
  SIMP_TAC[half_multiple; base_multiple; GROUP_ZPOW_MUL; GROUP_ZPOW_2; HALF_BASE_ON_CURVE;
           HALF_BASE_DOUBLE]);;

let HALF_MULTIPLE_ADD = prove
 (`!m n. group_mul edwards25519_group (half_multiple m) (half_multiple n) = half_multiple (m + n)`,
  SIMP_TAC[half_multiple; GROUP_ZPOW_ADD; HALF_BASE_ON_CURVE]);;

let HALF_MULTIPLE_NEG = prove
 (`!n. group_inv edwards25519_group (half_multiple n) = half_multiple (--n)`,
  SIMP_TAC[half_multiple; GROUP_ZPOW_NEG; HALF_BASE_ON_CURVE]);;

let BASE_MULTIPLE_ON_CURVE = prove
 (`!n. base_multiple n IN group_carrier edwards25519_group`,
  SIMP_TAC[base_multiple; GROUP_ZPOW; BASE_ON_CURVE]);;

let BASE_MULTIPLE_ADD = prove
 (`!m n. group_mul edwards25519_group (base_multiple m) (base_multiple n) = base_multiple (m + n)`,
  SIMP_TAC[base_multiple; GROUP_ZPOW_ADD; BASE_ON_CURVE]);;

let BASE_MULTIPLE_NEG = prove
 (`!n. group_inv edwards25519_group (base_multiple n) = base_multiple (--n)`,
  SIMP_TAC[base_multiple; GROUP_ZPOW_NEG; BASE_ON_CURVE]);;

let BASE_MULTIPLE_0 = prove
 (`base_multiple (&0) = (&0,&1)`,
  REWRITE_TAC[base_multiple; GROUP_ZPOW_0; EDWARDS25519_GROUP; edwards_0] THEN
  REWRITE_TAC[INTEGER_MOD_RING_CLAUSES; PAIR_EQ] THEN EVALUATE_MOD_P_TAC);;

let BASE_MULTIPLE_1 = prove
 (`base_multiple (&1) = E_25519`,
  SIMP_TAC[base_multiple; GROUP_ZPOW_1; BASE_ON_CURVE]);;
