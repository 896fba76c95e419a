(* Reasoning modulo p: algebra, cancellation, and arithmetic on numerals. *)

needs "Library/integer.ml";;
needs "proofs/curve/definitions.ml";;

prioritize_int();;

(* Closes a goal about numerals and the curve's constants by evaluating it. *)
let EVALUATE_MOD_P_TAC =
  REWRITE_TAC[GSYM INT_REM_EQ; p_25519; d_25519] THEN CONV_TAC INT_REDUCE_CONV THEN NO_TAC;;

(* Lets a statement name its subterms, and its users see plain polynomials. *)
let prove_unfolded (statement, tactic) =
  prove(rand(concl(TOP_DEPTH_CONV let_CONV statement)), tactic);;

(* Applies a lemma whose first hypothesis is among the assumptions. *)
let FROM_ASSUMPTION_TAC lemma =
  FIRST_ASSUM(MATCH_MP_TAC o MATCH_MP (ONCE_REWRITE_RULE[IMP_CONJ] lemma));;

let sides_of congruence = lhand(rator congruence), rand(rator congruence);;

let is_congruence tm =
  match tm with
  | Comb(Comb(Comb(Const("==",_),_),_),modulus) -> modulus = `mod (&p_25519:int)`
  | _ -> false;;

(* From congruences `v == e`, proves that a polynomial is congruent to itself with each e for its
   v, repeatedly. *)
let SUBSTITUTE_MOD_P =
  let rule tm = MATCH_MP (INTEGER_RULE tm) in
  let transitive = rule `(a == b) (mod n) /\ (b == c) (mod n) ==> (a:int == c) (mod n)`
  and negate = rule `(a == b) (mod n) ==> (--a:int == --b) (mod n)`
  and reflexive = INTEGER_RULE `!a:int. (a == a) (mod &p_25519)`
  and binary = ["int_add", INT_CONG_ADD; "int_sub", INT_CONG_SUB; "int_mul", INT_CONG_MUL] in
  fun definitions ->
    let rec substitute tm =
      match filter (fun th -> fst(sides_of(concl th)) = tm) definitions, tm with
      | th :: _, _ -> transitive (CONJ th (substitute (snd(sides_of(concl th)))))
      | _, Comb(Comb(Const("int_pow",_),a),n) ->
          PART_MATCH (lhand o rator) (MATCH_MP INT_CONG_POW (substitute a)) tm
      | _, Comb(Comb(Const(name,_),a),b) when can (assoc name) binary ->
          MATCH_MP (assoc name binary) (CONJ (substitute a) (substitute b))
      | _, Comb(Const("int_neg",_),a) -> negate (substitute a)
      | _ -> SPEC tm reflexive in
    substitute;;

(* Proves a congruence from those among the assumptions. One with a variable on its left is
   substituted. The goal must then be a combination of the others, with integer coefficients. *)
let ALGEBRA_MOD_P_TAC : tactic =
  let rule tm = MATCH_MP (INTEGER_RULE tm) in
  let subtract = rule `(a:int == b) (mod n) ==> (a - b == &0) (mod n)`
  and replace = rule `(a == b) (mod n) /\ (a == &0) (mod n) ==> (b:int == &0) (mod n)`
  and accumulate =
    rule `(a == &0) (mod n) /\ (b == &0) (mod n) ==> !c:int. (c * a + b == &0) (mod n)`
  and conclude =
    rule `(a - b == c) (mod n) /\ (e == &0) (mod n) /\ c = e ==> (a:int == b) (mod n)`
  and zero = INTEGER_RULE `(&0:int == &0) (mod &p_25519)` in
  let left th = fst(sides_of(concl th)) and right th = snd(sides_of(concl th)) in
  fun (assumptions, goal) ->
    let facts = filter (is_congruence o concl) (map snd assumptions) in
    let definitions, others = partition (is_var o left) facts in
    let substitute = SUBSTITUTE_MOD_P definitions in
    let vanishing th = let th = subtract th in replace (CONJ (substitute (left th)) th) in
    let relations = map vanishing others in
    let difference = substitute (uncurry (mk_binop `(-):int->int->int`) (sides_of goal)) in
    let combination =
      if rand(concl(INT_POLY_CONV (right difference))) = `&0:int` then zero else
      itlist2 (fun factor relation rest -> SPEC factor (accumulate (CONJ relation rest)))
              (int_ideal_cofactors (map left relations) (right difference)) relations zero in
    let identity =
      TRANS (INT_POLY_CONV (right difference)) (SYM(INT_POLY_CONV (left combination))) in
    ACCEPT_TAC (conclude (end_itlist CONJ [difference; combination; identity]))
               (assumptions, goal);;

(* The same for a whole statement: congruences that imply congruences. *)
let ALGEBRA_MOD_P statement = prove(statement, REPEAT STRIP_TAC THEN ALGEBRA_MOD_P_TAC);;

let P_POSITIVE = prove(`&0 < &p_25519`, EVALUATE_MOD_P_TAC);;

let REM_P_BOUNDS = prove
 (`!a. &0 <= a rem &p_25519 /\ a rem &p_25519 < &p_25519`,
  SIMP_TAC[INT_REM_POS_EQ; INT_LT_REM; P_POSITIVE; INT_LT_IMP_NE]);;

let CANONICAL_UNIQUE = prove
 (`!a b. &0 <= a /\ a < &p_25519 /\ &0 <= b /\ b < &p_25519 /\ (a == b) (mod &p_25519)
         ==> a = b`,
  REPEAT STRIP_TAC THEN MATCH_MP_TAC INT_CONG_IMP_EQ THEN
  EXISTS_TAC `&p_25519` THEN ASM_REWRITE_TAC[] THEN ASM_INT_ARITH_TAC);;

let INT_PRIME_P = prove(`int_prime (&p_25519)`, REWRITE_TAC[INT_PRIME; PRIME_P25519]);;

let PRODUCT_ZERO_MOD_P = prove
 (`!a b. (a * b == &0) (mod &p_25519) <=>
         (a == &0) (mod &p_25519) \/ (b == &0) (mod &p_25519)`,
  SIMP_TAC[INT_CONG_0_DIVIDES; INT_PRIME_DIVPROD_EQ; INT_PRIME_P]);;

let SMALL_NONZERO_MOD_P = prove
 (`~(&1 == &0) (mod &p_25519) /\ ~(-- &1 == &0) (mod &p_25519) /\ ~(&2 == &0) (mod &p_25519)`,
  EVALUATE_MOD_P_TAC);;

let NONZERO_CONGRUENT = prove
 (`!a b. ~(b == &0) (mod &p_25519) /\ (a == b) (mod &p_25519) ==> ~(a == &0) (mod &p_25519)`,
  MESON_TAC[INT_CONG_SYM; INT_CONG_TRANS]);;

let INVERSE_EXISTS_MOD_P = prove
 (`!a. ~(a == &0) (mod &p_25519) ==> ?b. (a * b == &1) (mod &p_25519)`,
  SIMP_TAC[INT_CONG_0_DIVIDES; GSYM INT_PRIME_COPRIME_EQ; INT_PRIME_P] THEN INTEGER_TAC);;

let CANCEL_MOD_P = prove
 (`!c a b. ~(c == &0) (mod &p_25519) /\ (c * a == c * b) (mod &p_25519)
           ==> (a == b) (mod &p_25519)`,
  SIMP_TAC[IMP_CONJ; INT_CONG_0_DIVIDES; GSYM INT_PRIME_COPRIME_EQ; INT_PRIME_P] THEN
  INTEGER_TAC);;

(* Proves that a product of the assumptions' nonzero terms, 2 and -1 is nonzero. *)
let NONZERO_PRODUCT_TAC =
  ASM_REWRITE_TAC[PRODUCT_ZERO_MOD_P; INT_POW_2; SMALL_NONZERO_MOD_P] THEN NO_TAC;;

(* Proves that a term is nonzero because it is congruent to such a product. *)
let NONZERO_AS_TAC product =
  MATCH_MP_TAC NONZERO_CONGRUENT THEN EXISTS_TAC product THEN
  CONJ_TAC THENL [NONZERO_PRODUCT_TAC; ALGEBRA_MOD_P_TAC];;

(* Proves a congruence that follows by algebra once it is multiplied by such a product. *)
let CANCELLING_TAC product =
  MATCH_MP_TAC CANCEL_MOD_P THEN EXISTS_TAC product THEN
  CONJ_TAC THENL [NONZERO_PRODUCT_TAC; ALGEBRA_MOD_P_TAC];;
