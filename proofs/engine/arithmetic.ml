(* Proves equations, congruences and inequalities about words. Multipliers are found outside the
   logic, by substitution and by linear programming. The kernel checks one polynomial identity. *)

needs "proofs/engine/analysis.ml";;
needs "proofs/engine/simplex.ml";;
prioritize_int();;

(* Substitutes definitions, newest first. Returns what is left, and the multiple of each
   definition that was used. Products stay as they are unless `in_products`. *)
let reduce an in_products p =
  let rec next left used p = match Monomials.max_binding_opt p with
      None -> left, used
    | Some (monomial, c) ->
        let rest = Monomials.remove monomial p in
        let is_defined index = (atom_numbered an index).definition <> None in
        match List.find_opt is_defined monomial with
          Some index when in_products || length monomial = 1 ->
            let definition = Option.get (atom_numbered an index).definition in
            let factor = poly_term (snd (remove (fun i -> i = index) monomial)) c in
            let earlier = match Int_map.find_opt index used with Some (m, _) -> m | None -> Monomials.empty in
            next left (Int_map.add index (poly_add earlier factor, definition) used)
                 (poly_add rest (poly_mul factor (poly_of an (rhs_of definition))))
        | _ -> next (poly_add left (poly_term monomial c)) used rest in
  next Monomials.empty Int_map.empty p;;

let ZERO_MULTIPLE = instantiator "x y m" (INT_RING `x:int = y ==> m * (x - y) = &0`);;
let ZERO_SUM = instantiator "a b" (INT_ARITH `a:int = &0 ==> b = &0 ==> a + b = &0`);;
let CANCEL_ZERO = instantiator "z a b" (INT_ARITH `z:int = &0 ==> a - (z + b) = &0 ==> a = b`);;

(* |- a = b, for polynomials that differ by these multiples of definitions. *)
let BY_DEFINITIONS an used a b =
  let multiple (_, (m, th)) = MP (ZERO_MULTIPLE [lhs (concl th); rhs_of th; term_of an m]) th in
  let add x y = MP_ALL (ZERO_SUM [lhs (concl x); lhs (concl y)]) [x; y] in
  let sum = balanced add (REFL (int_term 0) :: map multiple (Int_map.bindings used)) in
  let th = MP (CANCEL_ZERO [lhs (concl sum); a; b]) sum in
  MP th (INT_POLY_CONV (lhs (lhand (concl th))));;

(* Linear programming. A bound is the interval of an atom, of a product, or of a constraint. *)

let SLACKS = (map by_lemma o CONJUNCTS o prove)
 (`(within a b x ==> &0 <= x - a) /\ (within a b x ==> &0 <= b - x)`, WITHIN_TAC);;
let POSITIVE_MULTIPLE = instantiator "x n" (MESON[INT_LE_MUL; INT_POS] `&0:int <= x ==> &0 <= &n * x`);;
let POSITIVE_SUM = instantiator "a b" (INT_ARITH `&0:int <= a ==> &0 <= b ==> &0 <= a + b`);;
let RAISE_FLOOR = instantiator "a b x" (prove(`within a b x ==> &0 <= x ==> within (&0) b x`, WITHIN_TAC));;

let check_certificate an (bounds:(term * interval) array) certificate =
  let scale = itlist (fun (_, _, c) -> lcm_num (denominator c)) certificate one in
  let slack (i, side, c) =
    let th = el (if side = Lower then 0 else 1) SLACKS [snd bounds.(i)] in
    MP (POSITIVE_MULTIPLE [rhs_of th; mk_numeral (c */ scale)]) th in
  let add x y = MP_ALL (POSITIVE_SUM [rhs_of x; rhs_of y]) [x; y] in
  let sum = CONV_RULE (RAND_CONV INT_POLY_CONV) (balanced add (map slack certificate)) in
  let left, used = reduce an false (poly_of an (rhs_of sum)) in
  let constant = BY_DEFINITIONS an used (rhs_of sum) (mk_intconst (coefficient left [])) in
  CONV_RULE (RAND_CONV (K constant) THENC INT_LE_CONV) sum;;

(* Some |- F, if no integers satisfy the bounds and the constraints, `extra` among them. *)
let refute an extra =
  let constraint_bound th =
    let bound = proof_of (range_of an (rhs_of th)) in
    rhs_of th, interval_of_thm (MP_ALL (RAISE_FLOOR (snd (strip_comb (concl bound)))) [bound; th]) in
  let atoms = map (atom_numbered an) (0 -- (Hashtbl.length an.numbered - 1)) in
  let is_limit atom = atom.definition <> None && (not (is_var atom.term) || atom.source = None) in
  let limits = map constraint_bound (extra @ an.constraints) @
               map (fun atom -> atom.term, atom.range) (filter is_limit (rev atoms)) in
  let polys = map (fun (tm, _) -> fst (reduce an false (poly_of an tm))) limits in
  let monomials = rev (setify ([] :: flat (map (map fst o Monomials.bindings) polys))) in
  let columns = itlist2 Monomials.add monomials (0 -- (length monomials - 1)) Monomials.empty in
  let monomial_bound m =
    let tm = if m = [] then int_term 1 else end_itlist times (map (fun i -> (atom_numbered an i).term) m) in
    tm, range_of an tm in
  let row p = Some (Monomials.fold (fun m -> Int_map.add (Monomials.find m columns)) p Int_map.empty) in
  let rows = Array.of_list (map (K None) monomials @ map row polys) in
  let rec branch depth bounds =
    match List.find_opt (fun (_, i) -> i.lo >/ i.hi) (Array.to_list bounds) with
      Some (_, empty) -> Some (refute_interval empty)
    | None -> match simplex (Array.map (fun (_, i) -> i.lo, i.hi) bounds) rows with
        Infeasible certificate -> Some (check_certificate an bounds certificate)
      | Feasible values ->
          let width i = (snd bounds.(i)).hi -/ (snd bounds.(i)).lo in
          let fractional = filter (fun i -> not (is_integer_num values.(i))) (0 -- (length monomials - 1)) in
          if depth = 0 || fractional = [] then None else
          let i = hd (sort (fun i j -> width i </ width j) fractional) in
          let cases = split_interval (floor_num values.(i)) (snd bounds.(i)) in
          let case tm =
            let narrowed = Array.copy bounds in
            narrowed.(i) <- (fst bounds.(i), interval_of_thm (ASSUME tm));
            branch (depth - 1) narrowed in
          match case (lhand (concl cases)) with
            None -> None
          | Some below -> Option.map (DISJ_CASES cases below) (case (rand (concl cases))) in
  branch 8 (Array.of_list (map monomial_bound monomials @ limits));;

let BY_CONTRADICTION = instantiator "a b" (INT_ARITH `(&0:int <= a - b - &1 ==> F) ==> a <= b`);;

(* |- a <= b. *)
let AT_MOST an a b =
  let th = BY_CONTRADICTION [a; b] in
  let opposite = lhand (lhand (concl th)) in
  match refute an [CONV_RULE (RAND_CONV (simplify an)) (ASSUME opposite)] with
    Some absurd -> MP th (DISCH opposite absurd)
  | None -> failwith ("cannot show that " ^ string_of_term (at_most a b));;

let BETWEEN an lo hi x =
  let range = bounds_of an x in
  if lo <=/ range.lo && range.hi <=/ hi then proof_of (interval_widen lo hi range) else
  let lower = AT_MOST an (mk_intconst lo) x and upper = AT_MOST an x (mk_intconst hi) in
  EQ_MP (SYM (REWR_CONV within (mk_within lo hi x))) (CONJ lower upper);;

(* A carry that the code drops has to be a constant. Defines it so, if that can be shown. *)
let settle an atom =
  let fix c =
    atom.range <- interval_of_thm (BETWEEN an c c atom.term);
    atom.definition <- Some (point_equation atom.range) in
  let candidates = if atom.range.hi -/ atom.range.lo =/ one then [atom.range.lo; atom.range.hi] else [zero] in
  try tryfind fix (sort (fun a b -> abs_num a </ abs_num b) candidates) with Failure _ -> ();;

let is_multiple modulus c = modulus <>/ zero && mod_num c modulus =/ zero;;

(* As `reduce`, after settling the quotients that do not vanish modulo `modulus`. *)
let reduce_modulo an modulus tm =
  let p = poly_of an tm in
  let remaining = poly_filter (fun _ c -> not (is_multiple modulus c)) (fst (reduce an true p)) in
  let is_quotient atom = atom.source <> None in
  do_list (settle an) (filter is_quotient (map (atom_numbered an) (poly_atoms remaining)));
  reduce an true p;;

let CONGRUENCE_INTRO = instantiator "a b n q" (INTEGER_RULE `a - b:int = n * q ==> (a == b) (mod n)`);;
let mk_congruent =
  let congruent = `(==):int->int->(int->int->bool)->bool` and modulo = `int_mod` in
  fun a b n -> apply congruent [a; b; mk_comb(modulo, n)];;

(* |- (a == b) (mod n). *)
let CONGRUENT an a b n =
  let modulus = dest_intconst n and difference = simplify an (minus a b) in
  let left, used = reduce_modulo an modulus (rhs_of difference) in
  let wrong = poly_filter (fun _ c -> not (is_multiple modulus c)) left in
  if not (Monomials.is_empty wrong) then
    failwith ("not congruent: " ^ string_of_term (term_of an (let m, c = Monomials.max_binding wrong in poly_term m c)) ^ " is left");
  let q = term_of an (poly_scale (one // modulus) left) in
  MP (CONGRUENCE_INTRO [a; b; n; q]) (TRANS difference (BY_DEFINITIONS an used (rhs_of difference) (times n q)));;

let EQUALITY_INTRO = instantiator "a b n z"
 (prove(`a - b:int = n * z ==> within (&0) (&0) z ==> a = b`,
  SIMP_TAC[within; INT_LE_ANTISYM] THEN CONV_TAC INT_RING));;

(* |- a = b. *)
let EQUAL an a b =
  let difference = simplify an (minus a b) in
  let left, used = reduce_modulo an zero (rhs_of difference) in
  let divisor = max_num one (Monomials.fold (fun _ c g -> gcd_num (abs_num c) g) left zero) in
  let n = mk_intconst divisor and z = term_of an (poly_scale (one // divisor) left) in
  MP_ALL (EQUALITY_INTRO [a; b; n; z])
         [TRANS difference (BY_DEFINITIONS an used (rhs_of difference) (times n z)); BETWEEN an zero zero z];;

(* A conjunction of those. *)
let rec SHOW an goal = match goal with
    Comb(Comb(Const("/\\", _), p), q) -> let left = SHOW an p in CONJ left (SHOW an q)
  | Comb(Comb(Const("=", _), a), b) -> EQUAL an a b
  | Comb(Comb(Const("int_le", _), a), b) -> AT_MOST an a b
  | Comb(Comb(Const("int_lt", _), a), b) ->
      EQ_MP (SYM (SPECL [a; b] INT_LT_DISCRETE)) (AT_MOST an (plus a (int_term 1)) b)
  | Comb(Comb(Comb(Const("within", _), lo), hi), x) -> BETWEEN an (dest_intconst lo) (dest_intconst hi) x
  | Comb(Comb(Comb(Const("==", _), a), b), Comb(_, n)) -> CONGRUENT an a b n
  | _ -> failwith ("not arithmetic: " ^ string_of_term goal);;

let rec terms_of_goal goal = match goal with
    Comb(Comb(Const("/\\", _), p), q) -> terms_of_goal p @ terms_of_goal q
  | _ -> filter (fun tm -> compare (type_of tm) int_type = 0) (snd (strip_comb goal));;

(* Cases. *)

type cases = Case of analysis | Impossible of thm | Either of thm * cases * cases;;

(* Splits until every term has a polynomial. A fact is an interval, or any a <= b or a < b. *)
let split_cases define facts terms =
  let bounds, others = partition (fun th -> name_of (fst (strip_comb (concl th))) = "within") facts in
  let rec explore chosen =
    try
      let an = new_analysis define (bounds @ chosen) in
      do_list (constrain an o GEN_REWRITE_RULE TRY_CONV [INT_LT_DISCRETE]) others;
      do_list (ignore o simplify an) terms;
      match (if chosen = [] then None else refute an []) with Some absurd -> Impossible absurd | None -> Case an
    with Contradiction absurd -> Impossible absurd
       | Split th ->
           if length chosen > 12 then failwith "too many cases" else
           let case tm = explore (ASSUME tm :: chosen) in
           Either (th, case (lhand (concl th)), case (rand (concl th))) in
  explore [];;

let rec possible_cases = function
    Case an -> [an] | Impossible _ -> [] | Either (_, a, b) -> possible_cases a @ possible_cases b;;

let rec SHOW_IN cases goal = match cases with
    Case an -> SHOW an goal
  | Impossible absurd -> CONTR goal absurd
  | Either (th, a, b) -> let left = SHOW_IN a goal in DISJ_CASES th left (SHOW_IN b goal);;

let ARITHMETIC define facts goal = SHOW_IN (split_cases define facts (terms_of_goal goal)) goal;;
