(* Polynomials outside the logic, for finding certificates. A monomial lists the numbers of its
   atoms, highest first, so the greatest monomial holds the newest atom. *)

needs "proofs/engine/terms.ml";;

module Monomials = Map.Make(struct type t = int list let compare = compare end);;

let zero = Int 0 and one = Int 1;;
let poly_term monomial c = if c =/ zero then Monomials.empty else Monomials.singleton monomial c;;
let poly_add p q = Monomials.union (fun _ a b -> let c = a +/ b in if c =/ zero then None else Some c) p q;;
let poly_scale c p = if c =/ zero then Monomials.empty else Monomials.map (fun a -> a */ c) p;;
let poly_sub p q = poly_add p (poly_scale (Int (-1)) q);;
let poly_filter keep p = Monomials.filter keep p;;
let coefficient p monomial = match Monomials.find_opt monomial p with Some c -> c | None -> zero;;

let poly_mul p q =
  let merged a b = List.merge (fun x y -> compare y x) a b in
  Monomials.fold (fun a c -> Monomials.fold (fun b d -> poly_add (poly_term (merged a b) (c */ d))) q)
                 p Monomials.empty;;

let poly_atoms p = setify (flat (map fst (Monomials.bindings p)));;

(* Reads the result of INT_POLY_CONV. *)
let rec poly_of_term number_of tm = match tm with
    Comb(Comb(Const("int_add", _), a), b) -> poly_add (poly_of_term number_of a) (poly_of_term number_of b)
  | Comb(Comb(Const("int_mul", _), a), b) -> poly_mul (poly_of_term number_of a) (poly_of_term number_of b)
  | Comb(Comb(Const("int_pow", _), a), n) ->
      end_itlist poly_mul (replicate (poly_of_term number_of a) (dest_small_numeral n))
  | _ -> if is_intconst tm then poly_term [] (dest_intconst tm) else poly_term [number_of tm] one;;

let term_of_poly term_of p =
  let summand (monomial, c) = end_itlist times (mk_intconst c :: map term_of monomial) in
  if Monomials.is_empty p then int_term 0 else balanced plus (map summand (Monomials.bindings p));;

(* |- a = b, if they are the same polynomial. *)
let POLY_EQ a b =
  try TRANS (INT_POLY_CONV a) (SYM (INT_POLY_CONV b))
  with Failure _ -> failwith ("these differ: " ^ string_of_term (rhs_of (INT_POLY_CONV (minus a b))));;
