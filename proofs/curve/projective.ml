(* Montgomery points as pairs (x, z) up to a factor, and the two formulas of the ladder. *)

needs "proofs/curve/congruence.ml";;

prioritize_int();;

let proportional = new_definition
 `proportional (x,z) (x',z') <=>
    ?c. ~(c == &0) (mod &p_25519) /\
        (x' == c * x) (mod &p_25519) /\ (z' == c * z) (mod &p_25519)`;;

let xz_double = new_definition
 `xz_double (x,z) =
    ((x pow 2 - z pow 2) pow 2, &4 * x * z * (x pow 2 + &486662 * x * z + z pow 2))`;;

(* The sum of two points whose difference is (u, 1). *)
let xz_sum = new_definition
 `xz_sum u (x,z) (x',z') =
    (&4 * (x * x' - z * z') pow 2, &4 * u * (x * z' - x' * z) pow 2)`;;

let PROPORTIONAL_BY_TAC factor =
  REWRITE_TAC[proportional] THEN EXISTS_TAC factor THEN
  CONJ_TAC THENL [NONZERO_PRODUCT_TAC; CONJ_TAC THEN ALGEBRA_MOD_P_TAC];;

let PROPORTIONAL_TRANS = prove
 (`!P Q R. proportional P Q /\ proportional Q R ==> proportional P R`,
  REWRITE_TAC[FORALL_PAIR_THM; proportional] THEN REPEAT STRIP_TAC THEN
  PROPORTIONAL_BY_TAC `c * c'`);;

(* The factor is b / a. It is not zero, because the second pair is not (0, 0). *)
let PROPORTIONAL_BY_RATIO = prove
 (`!a b x z x' z'.
      ~(a == &0) (mod &p_25519) /\ ~(x' + z' == &0) (mod &p_25519) /\
      (a * x' == b * x) (mod &p_25519) /\ (a * z' == b * z) (mod &p_25519)
      ==> proportional (x,z) (x',z')`,
  REPEAT STRIP_TAC THEN
  MP_TAC(SPEC `a:int` INVERSE_EXISTS_MOD_P) THEN ASM_REWRITE_TAC[] THEN
  DISCH_THEN(X_CHOOSE_TAC `i:int`) THEN
  SUBGOAL_THEN `~((i * b) * (x + z) == &0) (mod &p_25519)` MP_TAC THENL
   [NONZERO_AS_TAC `x' + z'`; REWRITE_TAC[PRODUCT_ZERO_MOD_P; DE_MORGAN_THM]] THEN
  STRIP_TAC THEN PROPORTIONAL_BY_TAC `i * b`);;

let PROPORTIONAL_DOUBLE = prove
 (`!P Q. proportional P Q ==> proportional (xz_double P) (xz_double Q)`,
  REWRITE_TAC[FORALL_PAIR_THM; xz_double; proportional] THEN REPEAT STRIP_TAC THEN
  PROPORTIONAL_BY_TAC `(c pow 2) pow 2`);;

let PROPORTIONAL_SUM = prove
 (`!u P Q P' Q'.
      proportional P P' /\ proportional Q Q'
      ==> proportional (xz_sum u P Q) (xz_sum u P' Q')`,
  REWRITE_TAC[FORALL_PAIR_THM; xz_sum; proportional] THEN REPEAT STRIP_TAC THEN
  PROPORTIONAL_BY_TAC `(c * c') pow 2`);;

let LIBRARY_FORMULAS = prove
 (`(!P. proportional (montgomery_xzdouble curve25519 P) (xz_double P)) /\
   (!u P Q. proportional (montgomery_xzdiffadd curve25519 (u,&1) Q P) (xz_sum u P Q))`,
  REWRITE_TAC[FORALL_PAIR_THM; curve25519; montgomery_xzdouble; montgomery_xzdiffadd;
              xz_double; xz_sum; proportional; INTEGER_MOD_RING_CLAUSES; A_25519] THEN
  CONV_TAC INT_REM_DOWN_CONV THEN REWRITE_TAC[GSYM INT_REM_EQ] THEN
  REPEAT STRIP_TAC THEN EXISTS_TAC `&1` THEN REWRITE_TAC[INT_MUL_LID; INT_REM_REM] THEN
  REWRITE_TAC[INT_REM_EQ; SMALL_NONZERO_MOD_P] THEN REPEAT CONJ_TAC THEN ALGEBRA_MOD_P_TAC);;

(* P and Q are the two points of the library's ladder for n, which are [n]u and [n + 1]u. *)
let ladder_points = new_definition
 `ladder_points n u P Q <=>
    proportional (FST(x25519_ladder n (u,&1))) P /\
    proportional (SND(x25519_ladder n (u,&1))) Q`;;

let LADDER_POINTS_PROPORTIONAL = prove
 (`!n u P Q P' Q'.
      ladder_points n u P Q /\ proportional P P' /\ proportional Q Q'
      ==> ladder_points n u P' Q'`,
  REWRITE_TAC[ladder_points] THEN MESON_TAC[PROPORTIONAL_TRANS]);;

let LADDER_POINTS_0 = prove
 (`!u P Q. ladder_points 0 u P Q <=> proportional (&1,&0) P /\ proportional (u,&1) Q`,
  REWRITE_TAC[ladder_points] THEN ONCE_REWRITE_TAC[x25519_ladder] THEN REWRITE_TAC[]);;

(* The library's ladder skips a scalar's leading zeros. The code does not, which is harmless
   unless u is zero. *)
let LADDER_POINTS_STEP = prove
 (`!n u P Q.
      ladder_points n u P Q /\ ~(u == &0) (mod &p_25519)
      ==> ladder_points (2 * n) u (xz_double P) (xz_sum u P Q) /\
          ladder_points (2 * n + 1) u (xz_sum u P Q) (xz_double Q)`,
  let unfold =
    GEN_REWRITE_TAC I [ladder_points] THEN ONCE_REWRITE_TAC[x25519_ladder] THEN
    ASM_REWRITE_TAC[GSYM ODD_MOD; ODD_ADD; ODD_MULT; ARITH_ODD; ADD_EQ_0; MULT_EQ_0; ARITH_EQ;
                    ARITH_RULE `(2 * n) DIV 2 = n /\ (2 * n + 1) DIV 2 = n`] THEN
    FIRST_X_ASSUM(MP_TAC o GEN_REWRITE_RULE I [ladder_points]) THEN
    SPEC_TAC(`x25519_ladder n (u,&1)`,`L:(int#int)#(int#int)`) THEN
    GEN_REWRITE_TAC I [FORALL_PAIR_THM] THEN REWRITE_TAC[x25519_ladderstep] THEN
    MESON_TAC[LIBRARY_FORMULAS; PROPORTIONAL_TRANS; PROPORTIONAL_DOUBLE; PROPORTIONAL_SUM] in
  REPEAT STRIP_TAC THENL [ASM_CASES_TAC `n = 0` THENL [ALL_TAC; unfold]; unfold] THEN
  UNDISCH_TAC `ladder_points n u P Q` THEN ASM_REWRITE_TAC[MULT_CLAUSES; LADDER_POINTS_0] THEN
  REPEAT STRIP_TAC THEN MATCH_MP_TAC PROPORTIONAL_TRANS THENL
   [EXISTS_TAC `xz_double (&1,&0)` THEN ASM_SIMP_TAC[PROPORTIONAL_DOUBLE] THEN
    REWRITE_TAC[xz_double] THEN PROPORTIONAL_BY_TAC `&1`;
    EXISTS_TAC `xz_sum u (&1,&0) (u,&1)` THEN ASM_SIMP_TAC[PROPORTIONAL_SUM] THEN
    REWRITE_TAC[xz_sum] THEN PROPORTIONAL_BY_TAC `&2 * &2 * u`]);;
