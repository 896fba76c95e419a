(* Arithmetic modulo L. The code takes in one word at a time, and is cut where it holds the
   remainder of what it has taken in so far. *)

needs "proofs/routines/field.ml";;
prioritize_int();;

let order_term = rhs_of (AP_TERM `&` n_25519);;

(* The latest four variables behind `element` that hold this number, in every sample. *)
let holding samples element number =
  let _, candidates = cone (K false) [element] in
  let newest_first = sort (fun x y -> (Option.get (variable_of x)).serial > (Option.get (variable_of y)).serial) candidates in
  let holds i x evaluate = evaluate x =/ mod_num (floor_shift (64 * i) (number evaluate)) (pow2 64) in
  mk_words (map (fun i -> find (fun x -> forall (holds i x) samples) newest_first) (0 -- 3));;

let HORNER_STEP = prove
 (`(r == from_words rest) (mod n) ==> (r' == w + up 64 r) (mod n) ==> (r' == from_words (CONS w rest)) (mod n)`,
  REWRITE_TAC[from_words; up] THEN CONV_TAC INTEGER_RULE);;

(* From |- previous < L, that r is below L and congruent to w + 2^64 previous. The estimate of the
   quotient is clamped just when `previous` reaches 2^252, and its third word is zero then. *)
let ONE_MORE_WORD is_small w r =
  let previous = lhand (concl is_small) in
  let goal = mk_conj(mk_congruent r (plus w (mk_up 64 previous)) order_term, less_than r order_term) in
  let facts = is_small :: map word_bound (w :: digits_of previous) in
  match digits_of previous with
    [_; _; third; top] ->
      let top_range = interval_of_thm (DERIVE facts (mk_within zero (pow2 60) top)) in
      let cases = split_interval (pow2 60 -/ one) top_range in
      let below = ASSUME (lhand (concl cases)) and clamped = ASSUME (rand (concl cases)) in
      DISJ_CASES cases (DERIVE (below :: facts) goal)
                       (DERIVE (DERIVE (clamped :: facts) (mk_within zero zero third) :: clamped :: facts) goal)
  | _ -> DERIVE facts goal;;

(* |- remainder = from_words words rem L, for eight words. *)
let REDUCED_MOD_ORDER words remainder =
  let samples = map (evaluator o sample_word) (1 -- 12) in
  let remainder_of words evaluate =
    mod_num (itlist (fun w rest -> evaluate w +/ pow2 64 */ rest) words zero) (dest_intconst order_term) in
  let rec reduced words r = match words with
      [_; _; _] -> CONGRUENCE_REFL [r; order_term], DERIVE (map word_bound words) (less_than r order_term)
    | w :: rest ->
        let previous = if length rest = 3 then mk_words rest else holding samples r (remainder_of rest) in
        let congruence, is_small = reduced rest previous in
        let step = ONE_MORE_WORD is_small w r in
        MATCH_MP (REWRITE_RULE[IMP_IMP] HORNER_STEP) (CONJ congruence (CONJUNCT1 step)), CONJUNCT2 step
    | [] -> failwith "REDUCED_MOD_ORDER" in
  let congruence, is_small = reduced words remainder in
  let is_positive = DERIVE (map word_bound (digits_of remainder)) (at_most (int_term 0) remainder) in
  CONV_RULE (funpow 3 RAND_CONV (K (SYM n_25519))) (MATCH_MP IS_REMAINDER (CONJ is_positive (CONJ is_small congruence)));;

let REDUCES words number run =
  CONV_RULE (RAND_CONV (LAND_CONV (K (DERIVE [] (mk_eq(mk_words words, number))))))
            (REDUCED_MOD_ORDER words (output run 0));;

let SCALAR_REDUCE = PROVE_ROUTINE [scalar_reduce] (by_script (fun run _ ->
  let [lower; upper] = map (input run `x:int`) [0; 1] in
  run, REDUCES (digits_of lower @ digits_of upper) (plus lower (times `&2 pow 256` upper))));;

let SCALAR_MULADD = PROVE_ROUTINE [scalar_muladd] (by_script (fun run _ ->
  let [a; b; c] = map (fun pointer -> input run pointer 0) [`a:int`; `b:int`; `c:int`] in
  let run = run_to "scalar_reduce" run in
  let wide = slot run "scalar_muladd" "wide" in
  run, REDUCES (map (value run) (wide -- (wide + 7))) (plus (times a b) c)));;
