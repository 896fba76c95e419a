(* The ladder on u = 9 follows the multiples of the Edwards base point, by u = (1 + y) / (1 - y).
   Showing this of the ladder's two formulas avoids the Montgomery group law. *)

needs "proofs/curve/ladder.ml";;
needs "proofs/curve/multiples.ml";;

prioritize_int();;

let xz_of_point = new_definition
 `xz_of_point (P:int#int) = (&1 + SND P, &1 - SND P)`;;

(* This is the denominator of x^2 as a function of y. *)
let X_DENOMINATOR_NONZERO = prove
 (`!x y. (x,y) IN group_carrier edwards25519_group
         ==> ~(&1 + &d_25519 * y pow 2 == &0) (mod &p_25519)`,
  REPEAT GEN_TAC THEN DISCH_THEN(ASSUME_TAC o MATCH_MP CURVE_EQUATION) THEN DISCH_TAC THEN
  SUBGOAL_THEN `(&1 + &d_25519 == &0) (mod &p_25519)` MP_TAC THENL
   [ALGEBRA_MOD_P_TAC; EVALUATE_MOD_P_TAC]);;

let XZ_OF_POINT_BY_RATIO = prove
 (`!a b x z y.
      ~(a == &0) (mod &p_25519) /\
      (a * (&1 + y) == b * x) (mod &p_25519) /\ (a * (&1 - y) == b * z) (mod &p_25519)
      ==> proportional (x,z) (&1 + y, &1 - y)`,
  MESON_TAC[PROPORTIONAL_BY_RATIO; SMALL_NONZERO_MOD_P; INT_ARITH `(&1 + y) + (&1 - y) = &2`]);;

let XZ_OF_DOUBLE = prove
 (`!P. P IN group_carrier edwards25519_group
       ==> proportional (xz_double (xz_of_point P))
                        (xz_of_point (group_mul edwards25519_group P P))`,
  let scaled = prove
   (`(w * (&1 + v) == &2 * (&1 + &d_25519) * y pow 2) (mod &p_25519) /\
     (w * (&1 - v) == &2 * (&1 - y pow 2) * (&1 + &d_25519 * y pow 2)) (mod &p_25519) /\
     ~(w == &0) (mod &p_25519)
     ==> proportional (xz_double (&1 + y, &1 - y)) (&1 + v, &1 - v)`,
    STRIP_TAC THEN REWRITE_TAC[xz_double] THEN MATCH_MP_TAC XZ_OF_POINT_BY_RATIO THEN
    MAP_EVERY EXISTS_TAC [`&8 * &121666 * w`; `&1`] THEN CONJ_TAC THENL
     [ASM_REWRITE_TAC[PRODUCT_ZERO_MOD_P] THEN EVALUATE_MOD_P_TAC; ALL_TAC] THEN
    ASSUME_TAC CURVE_D THEN CONJ_TAC THEN ALGEBRA_MOD_P_TAC) in
  REWRITE_TAC[FORALL_PAIR_THM; xz_of_point] THEN MAP_EVERY X_GEN_TAC [`x:int`; `y:int`] THEN
  DISCH_THEN(fun th ->
    MAP_EVERY ASSUME_TAC [th; MATCH_MP CURVE_EQUATION th; MATCH_MP X_DENOMINATOR_NONZERO th]) THEN
  ASSUME_SUM_TAC (`x:int`,`y:int`) (`x:int`,`y:int`) (`x3:int`,`y3:int`) THEN
  MATCH_MP_TAC(GEN `w:int` scaled) THEN
  EXISTS_TAC `(&1 - &d_25519 * x * y * x * y) * (&1 + &d_25519 * y pow 2)` THEN
  REPEAT CONJ_TAC THENL [ALGEBRA_MOD_P_TAC; ALGEBRA_MOD_P_TAC; NONZERO_PRODUCT_TAC]);;

(* s is the y of a sum and v that of the difference. Their u multiply to a function of y1 and y2. *)
let SUM_AND_DIFFERENCE = prove_unfolded
 (`!x1 y1 x2 y2 s v.
      let k = &d_25519 * x1 * y1 * x2 * y2 in
      let a = (&1 - k) * (&1 + k) * (&1 + &d_25519 * y1 pow 2) * (&1 + &d_25519 * y2 pow 2)
      and b = (&1 + &d_25519) * (&1 + &d_25519 * y1 pow 2 * y2 pow 2) in
      (x1,y1) IN group_carrier edwards25519_group /\ (x2,y2) IN group_carrier edwards25519_group /\
      (s * (&1 - k) == y1 * y2 + x1 * x2) (mod &p_25519) /\
      (v * (&1 + k) == y1 * y2 - x1 * x2) (mod &p_25519)
      ==> (a * (&1 + s) * (&1 + v) == b * (y1 + y2) pow 2) (mod &p_25519) /\
          (a * (&1 - s) * (&1 - v) == b * (y1 - y2) pow 2) (mod &p_25519)`,
  let without_s_and_v = ALGEBRA_MOD_P
   `(s * m == g) (mod &p_25519) /\ (v * n == h) (mod &p_25519)
    ==> !e f q r.
          ((m + g) * (n + h) * e * f == q) (mod &p_25519) /\
          ((m - g) * (n - h) * e * f == r) (mod &p_25519)
          ==> ((m * n * e * f) * (&1 + s) * (&1 + v) == q) (mod &p_25519) /\
              ((m * n * e * f) * (&1 - s) * (&1 - v) == r) (mod &p_25519)` in
  REPEAT GEN_TAC THEN
  REPLICATE_TAC 2 (DISCH_THEN(CONJUNCTS_THEN2 (ASSUME_TAC o MATCH_MP CURVE_EQUATION) MP_TAC)) THEN
  DISCH_THEN(MATCH_MP_TAC o MATCH_MP without_s_and_v) THEN CONJ_TAC THEN ALGEBRA_MOD_P_TAC);;

let XZ_OF_SUM = prove
 (`!P Q.
      P IN group_carrier edwards25519_group /\ Q IN group_carrier edwards25519_group /\
      group_mul edwards25519_group (group_inv edwards25519_group P) Q = E_25519
      ==> proportional (xz_sum (&9) (xz_of_point P) (xz_of_point Q))
                       (xz_of_point (group_mul edwards25519_group P Q))`,
  let scaled = prove
   (`(a * (&1 + s) * (&1 + v) == b * (y1 + y2) pow 2) (mod &p_25519) /\
     (a * (&1 - s) * (&1 - v) == b * (y1 - y2) pow 2) (mod &p_25519)
     ==> ~(a == &0) (mod &p_25519) /\ (&5 * v == &4) (mod &p_25519)
         ==> proportional (xz_sum (&9) (&1 + y1, &1 - y1) (&1 + y2, &1 - y2)) (&1 + s, &1 - s)`,
    REPEAT STRIP_TAC THEN REWRITE_TAC[xz_sum] THEN MATCH_MP_TAC XZ_OF_POINT_BY_RATIO THEN
    MAP_EVERY EXISTS_TAC [`&144 * a`; `&5 * b`] THEN CONJ_TAC THENL
     [ASM_REWRITE_TAC[PRODUCT_ZERO_MOD_P] THEN EVALUATE_MOD_P_TAC;
      CONJ_TAC THEN ALGEBRA_MOD_P_TAC]) in
  REWRITE_TAC[FORALL_PAIR_THM; xz_of_point] THEN
  MAP_EVERY X_GEN_TAC [`x1:int`; `y1:int`; `x2:int`; `y2:int`] THEN
  MP_TAC(SPEC `(x1:int,y1:int)` GROUP_INVERSE) THEN
  MP_TAC(ISPECL [`edwards25519_group`; `(x1:int,y1:int)`] GROUP_INV) THEN
  SPEC_TAC(`group_inv edwards25519_group (x1,y1)`,`N:int#int`) THEN
  REWRITE_TAC[FORALL_PAIR_THM] THEN MAP_EVERY X_GEN_TAC [`xn:int`; `yn:int`] THEN
  DISCH_TAC THEN DISCH_THEN(CONJUNCTS_THEN2 ASSUME_TAC SUBST_ALL_TAC) THEN STRIP_TAC THEN
  ASSUME_SUM_TAC (`x1:int`,`y1:int`) (`x2:int`,`y2:int`) (`x3:int`,`s:int`) THEN
  MP_TAC(SPECL [`xn:int`; `y1:int`; `x2:int`; `y2:int`] GROUP_LAW) THEN ASM_SIMP_TAC[] THEN
  DISCH_THEN(ASSUME_TAC o last o CONJUNCTS) THEN
  MP_TAC(SPECL [`x1:int`; `y1:int`; `x2:int`; `y2:int`; `s:int`; `SND E_25519`]
               SUM_AND_DIFFERENCE) THEN
  ASM_REWRITE_TAC[] THEN ANTS_TAC THENL [CONJ_TAC THEN ALGEBRA_MOD_P_TAC; ALL_TAC] THEN
  DISCH_THEN(MATCH_MP_TAC o MATCH_MP scaled) THEN CONJ_TAC THENL
   [ASM_REWRITE_TAC[PRODUCT_ZERO_MOD_P] THEN ASM_MESON_TAC[X_DENOMINATOR_NONZERO];
    REWRITE_TAC[E_25519] THEN EVALUATE_MOD_P_TAC]);;

let NINE_NONZERO = prove(`~(&9 == &0) (mod &p_25519)`, EVALUATE_MOD_P_TAC);;

let LADDER_POINTS_OF_BASE = prove
 (`!n. ladder_points n (&9) (xz_of_point (base_multiple (&n)))
                            (xz_of_point (base_multiple (&n + &1)))`,
  let double = prove
   (`!m n. n = &2 * m
           ==> proportional (xz_double (xz_of_point (base_multiple m)))
                            (xz_of_point (base_multiple n))`,
    SIMP_TAC[INT_MUL_2; GSYM BASE_MULTIPLE_ADD; XZ_OF_DOUBLE; BASE_MULTIPLE_ON_CURVE])
  and add = prove
   (`!m n. n = m + (m + &1)
           ==> proportional (xz_sum (&9) (xz_of_point (base_multiple m))
                                         (xz_of_point (base_multiple (m + &1))))
                            (xz_of_point (base_multiple n))`,
    REPEAT GEN_TAC THEN DISCH_THEN SUBST1_TAC THEN
    GEN_REWRITE_TAC (RAND_CONV o RAND_CONV) [GSYM BASE_MULTIPLE_ADD] THEN
    MATCH_MP_TAC XZ_OF_SUM THEN
    REWRITE_TAC[BASE_MULTIPLE_ON_CURVE; BASE_MULTIPLE_NEG; BASE_MULTIPLE_ADD] THEN
    REWRITE_TAC[INT_ARITH `--m + m + &1 = &1`; BASE_MULTIPLE_1]) in
  MATCH_MP_TAC BINARY_INDUCT THEN CONJ_TAC THENL
   [REWRITE_TAC[LADDER_POINTS_0; INT_ADD_LID; BASE_MULTIPLE_0; BASE_MULTIPLE_1] THEN
    REWRITE_TAC[xz_of_point; E_25519] THEN CONJ_TAC THEN MATCH_MP_TAC XZ_OF_POINT_BY_RATIO THENL
     [MAP_EVERY EXISTS_TAC [`&1`; `&2`]; MAP_EVERY EXISTS_TAC [`&5`; `&1`]] THEN
    EVALUATE_MOD_P_TAC;
    GEN_TAC THEN DISCH_THEN(fun th ->
      STRIP_ASSUME_TAC(MATCH_MP LADDER_POINTS_STEP (CONJ th NINE_NONZERO))) THEN
    CONJ_TAC THEN FROM_ASSUMPTION_TAC LADDER_POINTS_PROPORTIONAL THEN
    CONJ_TAC THEN (MATCH_MP_TAC double ORELSE MATCH_MP_TAC add) THEN
    REWRITE_TAC[GSYM INT_OF_NUM_CLAUSES] THEN INT_ARITH_TAC]);;

let PUREX25519_OF_BASE_MULTIPLE = prove
 (`!n x y z t r.
      represents (base_multiple (&n)) x y z t /\ is_quotient r (z + y) (z - y)
      ==> r = &(purex25519(n,9))`,
  REWRITE_TAC[represents; represents_xyz] THEN REPEAT STRIP_TAC THEN
  MATCH_MP_TAC LADDER_POINTS_FINAL THEN
  MAP_EVERY EXISTS_TAC [`z + y`; `z - y`; `xz_of_point (base_multiple (&n + &1))`] THEN
  ASM_REWRITE_TAC[NINE_NONZERO] THEN
  MATCH_MP_TAC(MATCH_MP (ONCE_REWRITE_RULE[IMP_CONJ] LADDER_POINTS_PROPORTIONAL)
                        (SPEC `n:num` LADDER_POINTS_OF_BASE)) THEN
  REWRITE_TAC[xz_of_point] THEN
  CONJ_TAC THENL [PROPORTIONAL_BY_TAC `z:int`; PROPORTIONAL_BY_TAC `&1`]);;
