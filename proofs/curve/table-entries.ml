(* Proves what a table's entries are, each from two others, without dividing inside the logic. *)

needs "proofs/curve/multiples.ml";;

prioritize_int();;

(* The point of an entry is (s - d, s + d). *)
let ENTRY_POINT = prove
 (`!P s d m.
      is_addend P s d m (&1) <=>
      P IN group_carrier edwards25519_group /\
      (FST P == s - d) (mod &p_25519) /\ (SND P == s + d) (mod &p_25519) /\
      (m == &d_25519 * FST P * SND P) (mod &p_25519)`,
  REWRITE_TAC[FORALL_PAIR_THM; is_addend] THEN REPEAT GEN_TAC THEN AP_TERM_TAC THEN
  EQ_TAC THEN STRIP_TAC THENL [REPEAT CONJ_TAC THEN ALGEBRA_MOD_P_TAC; ALL_TAC] THEN
  MP_TAC(SPEC `&2` INVERSE_EXISTS_MOD_P) THEN REWRITE_TAC[SMALL_NONZERO_MOD_P] THEN
  MATCH_MP_TAC MONO_EXISTS THEN X_GEN_TAC `z:int` THEN DISCH_TAC THEN CONJ_TAC THENL
   [ASM_MESON_TAC[NONZERO_CONGRUENT; SMALL_NONZERO_MOD_P; PRODUCT_ZERO_MOD_P];
    REPEAT CONJ_TAC THEN ALGEBRA_MOD_P_TAC]);;

(* The curve's d is -121665 / 121666, so multiplying by it takes only small numbers. *)
let TIMES_D = prove
 (`!a b. (a == &d_25519 * b) (mod &p_25519) <=>
         (&121666 * a + &121665 * b == &0) (mod &p_25519)`,
  SUBGOAL_THEN `~(&121666 == &0) (mod &p_25519)` MP_TAC THENL [EVALUATE_MOD_P_TAC; ALL_TAC] THEN
  MP_TAC CURVE_D THEN MAP_EVERY SPEC_TAC [`&121666`,`u:int`; `&121665`,`v:int`] THEN
  REPEAT STRIP_TAC THEN EQ_TAC THEN DISCH_TAC THENL [ALGEBRA_MOD_P_TAC; CANCELLING_TAC `u:int`]);;

(* k is the d x1 y1 x2 y2 of the group law. The check takes six long products. *)
let ENTRY_SUM = prove
 (`!P s1 d1 m1 Q s2 d2 m2 k s d m.
      is_addend P s1 d1 m1 (&1) /\ is_addend Q s2 d2 m2 (&1) /\
      (&121666 * m1 * m2 + &121665 * k == &0) (mod &p_25519) /\
      (k * d + &2 * s1 * s2 == s) (mod &p_25519) /\
      (k * s + &2 * d1 * d2 == d) (mod &p_25519) /\
      (&121666 * m + &121665 * (s - d) * (s + d) == &0) (mod &p_25519)
      ==> is_addend (group_mul edwards25519_group P Q) s d m (&1)`,
  let sum_and_difference = ALGEBRA_MOD_P
   `(k * d + &2 * s1 * s2 == s) (mod &p_25519) /\ (k * s + &2 * d1 * d2 == d) (mod &p_25519)
    ==> ((s - d) * (&1 + k) == &2 * (s1 * s2 - d1 * d2)) (mod &p_25519) /\
        ((s + d) * (&1 - k) == &2 * (s1 * s2 + d1 * d2)) (mod &p_25519)` in
  REWRITE_TAC[FORALL_PAIR_THM; ENTRY_POINT; GSYM TIMES_D] THEN
  MAP_EVERY X_GEN_TAC
   [`x1:int`; `y1:int`; `s1:int`; `d1:int`; `m1:int`; `x2:int`; `y2:int`] THEN
  REPEAT GEN_TAC THEN REPLICATE_TAC 2 (DISCH_THEN(CONJUNCTS_THEN2 STRIP_ASSUME_TAC MP_TAC)) THEN
  DISCH_THEN(CONJUNCTS_THEN2 (LABEL_TAC "k") MP_TAC) THEN
  SUBGOAL_THEN `(k == &d_25519 * x1 * y1 * x2 * y2) (mod &p_25519)` ASSUME_TAC THENL
   [SUBGOAL_THEN `~(&d_25519 == &0) (mod &p_25519)` ASSUME_TAC THENL
     [EVALUATE_MOD_P_TAC; CANCELLING_TAC `&d_25519`];
    REMOVE_THEN "k" (K ALL_TAC)] THEN
  GEN_REWRITE_TAC LAND_CONV [CONJ_ASSOC] THEN
  DISCH_THEN(CONJUNCTS_THEN2 (STRIP_ASSUME_TAC o MATCH_MP sum_and_difference) ASSUME_TAC) THEN
  ASM_SIMP_TAC[GROUP_MUL] THEN
  MP_TAC(SPECL [`x1:int`; `y1:int`; `x2:int`; `y2:int`; `s - d`; `s + d`] GROUP_LAW_CONVERSE) THEN
  ASM_REWRITE_TAC[] THEN
  ANTS_TAC THENL [CONJ_TAC THEN ALGEBRA_MOD_P_TAC; DISCH_THEN SUBST1_TAC] THEN
  REWRITE_TAC[GSYM INT_REM_EQ] THEN CONV_TAC INT_REM_DOWN_CONV THEN
  ASM_REWRITE_TAC[INT_REM_EQ; INT_CONG_REFL]);;

(* Arithmetic outside the logic, which only proposes the numbers that the logic checks. *)

let field_prime = dest_numeral(rand(concl p_25519));;
let reduce_mod_p n = mod_num n field_prime;;

let divide_mod_p =
  let rec euclid (r, a) (r', a') =
    if r' =/ num_0 then a else
    let q = quo_num r r' in euclid (r', a') (r -/ q */ r', a -/ q */ a') in
  fun a b -> reduce_mod_p (euclid (reduce_mod_p b, a) (field_prime, num_0));;

let curve_d = dest_numeral(rand(concl d_25519));;

let entry_numbers (x, y) =
  map mk_intconst
   [divide_mod_p (y +/ x) num_2; divide_mod_p (y -/ x) num_2; reduce_mod_p (curve_d */ x */ y)];;

(* As INT_REDUCE_CONV, but it does not walk through the bits of each numeral. *)
let rec ARITHMETIC_CONV tm =
  match tm with
  | Comb(Comb(_,_),_) -> (BINOP_CONV ARITHMETIC_CONV THENC INT_RED_CONV) tm
  | Comb(Const("int_neg",_),_) when not(is_intconst tm) -> INT_REDUCE_CONV tm
  | _ -> REFL tm;;

(* Proves a conjunction of congruences between terms made of numerals. Multiplying by 19 and by
   2^255 is ten times as fast as multiplying by p. *)
let EVALUATE_MOD_P =
  let rule = CONV_RULE (ONCE_DEPTH_CONV INT_POW_CONV) (prove
   (`a = a' /\ b = b' /\ (a' + q * &19 = b' + q * &2 pow 255 <=> T) ==> (a == b) (mod &p_25519)`,
    REWRITE_TAC[int_congruent; p_25519] THEN STRIP_TAC THEN EXISTS_TAC `q:int` THEN
    ASM_INT_ARITH_TAC))
  and variables = [`a:int`; `b:int`; `a':int`; `b':int`; `q:int`] in
  let evaluate congruence =
    let a, b = sides_of congruence in
    let a_value, b_value = ARITHMETIC_CONV a, ARITHMETIC_CONV b in
    let a', b' = rand(concl a_value), rand(concl b_value) in
    let q = mk_intconst(quo_num (dest_intconst a' -/ dest_intconst b') field_prime) in
    let th = INST (zip [a; b; a'; b'; q] variables) rule in
    let check = ARITHMETIC_CONV(lhand(rand(rand(lhand(concl th))))) in
    MP th (CONJ a_value (CONJ b_value check)) in
  end_itlist CONJ o map evaluate o conjuncts;;

(* A multiple of half the base point: its coordinates, and
   |- is_addend (half_multiple n) s d m (&1). *)
type known_multiple = { coordinates : num * num; addend_theorem : thm };;

let addend_arguments { addend_theorem } = butlast(snd(strip_comb(concl addend_theorem)));;

let known_half_base =
  let x, y = (dest_intconst F_F dest_intconst) (dest_pair(rand(concl half_base))) in
  let statement = list_mk_comb(`is_addend (half_multiple (&1))`, entry_numbers (x, y) @ [`&1`]) in
  { coordinates = x, y;
    addend_theorem = prove(statement,
      SIMP_TAC[ENTRY_POINT; half_multiple; GROUP_ZPOW_1; HALF_BASE_ON_CURVE] THEN
      REWRITE_TAC[half_base] THEN EVALUATE_MOD_P_TAC) };;

let add_multiples a b =
  let (x1, y1), (x2, y2) = a.coordinates, b.coordinates in
  let k = reduce_mod_p (curve_d */ x1 */ y1 */ x2 */ y2) in
  let coordinates =
    divide_mod_p (x1 */ y2 +/ y1 */ x2) (num_1 +/ k),
    divide_mod_p (y1 */ y2 +/ x1 */ x2) (num_1 -/ k) in
  let proposed = mk_intconst k :: entry_numbers coordinates in
  let rule = SPECL (addend_arguments a @ addend_arguments b @ proposed) ENTRY_SUM in
  let checks = EVALUATE_MOD_P (rand(rand(lhand(concl rule)))) in
  let th = MP rule (end_itlist CONJ [a.addend_theorem; b.addend_theorem; checks]) in
  let name_sum = REWR_CONV HALF_MULTIPLE_ADD THENC RAND_CONV INT_ADD_CONV in
  { coordinates; addend_theorem = CONV_RULE(funpow 4 RATOR_CONV (RAND_CONV name_sum)) th };;

let negate_multiple a =
  let x, y = a.coordinates in
  let coordinates = reduce_mod_p (minus_num x), y in
  let rule = SPECL (addend_arguments a @ `&1` :: entry_numbers coordinates) ADDEND_NEGATED in
  let th = MP rule (CONJ a.addend_theorem (EVALUATE_MOD_P (rand(lhand(concl rule))))) in
  let name_inverse = REWR_CONV HALF_MULTIPLE_NEG THENC RAND_CONV INT_REDUCE_CONV in
  { coordinates; addend_theorem = CONV_RULE(funpow 4 RATOR_CONV (RAND_CONV name_inverse)) th };;

let double_multiple a = add_multiples a a;;

type table_shape = { rows : int; column_bits : int; step : int };;

(* The multiples of `first` by (2 column + 1) 2^(step row), row by row, and then by 2^(step rows).
   A row has 2^column_bits columns. *)
let odd_multiples first { rows; column_bits; step } =
  let add_row (entries, first) =
    let twice = double_multiple first in
    let extend entries = add_multiples (hd entries) twice :: entries in
    let entries = funpow ((1 lsl column_bits) - 1) extend (first :: entries) in
    entries, funpow (step - column_bits - 1) double_multiple (add_multiples (hd entries) first) in
  (rev F_F I) (funpow rows add_row ([], first));;
