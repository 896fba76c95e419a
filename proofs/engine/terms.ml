(* Small helpers for building terms, and tables keyed by them. *)

needs "proofs/model/machine.ml";;
prioritize_int();;

module Term_table = Hashtbl.Make(struct
  type t = term
  let equal a b = compare a b = 0
  let rec hash tm = match tm with
      Var(name, _) | Const(name, _) -> Hashtbl.hash name
    | Comb(f, x) -> (hash f * 65599 + hash x * 31 + 7) land max_int
    | Abs(_, body) -> hash body + 1
end);;

module Int_map = Map.Make(struct type t = int let compare (a:int) b = compare a b end);;

let cached table compute key =
  match Term_table.find_opt table key with
    Some found -> found
  | None -> let result = compute key in Term_table.replace table key result; result;;

let memoize_term compute = cached (Term_table.create 256) compute;;

let memoize compute =
  let table = Hashtbl.create 256 in
  fun key -> match Hashtbl.find_opt table key with
      Some found -> found
    | None -> let result = compute key in Hashtbl.replace table key result; result;;

let int_type = `:int` and num_type = `:num`;;
let int_var name = mk_var(name, int_type) and num_var name = mk_var(name, num_type);;
let int_term = memoize (fun n -> mk_intconst (Int n));;
let numeral = memoize mk_small_numeral;;

let apply f args = list_mk_comb(f, args);;
let plus = mk_binop `(+):int->int->int` and minus = mk_binop `(-):int->int->int`
and times = mk_binop `( * ):int->int->int` and at_most = mk_binop `(<=):int->int->bool`
and less_than = mk_binop `(<):int->int->bool`;;
let mk_slice operation n x = apply operation [numeral n; x];;
let mk_low = mk_slice `low` and mk_down = mk_slice `down` and mk_up = mk_slice `up`;;
let int_list terms = mk_list(terms, int_type);;
let rhs_of th = rand (concl th);;
let same (a:term) b = compare a b = 0;;

let word_max = pow2 64 -/ Int 1;;

(* Evaluates one operation on constants. The same few bounds come up again and again. *)
let GROUND_CONV = memoize_term INT_REDUCE_CONV;;
let GROUND tm = EQT_ELIM (GROUND_CONV tm);;
let NUM_GROUND = memoize_term (EQT_ELIM o NUM_REDUCE_CONV);;

(* Instantiates a lemma's free variables, in the order in which they are named. *)
let instantiator names th =
  let variables = thm_frees th in
  let named name = find (fun v -> fst (dest_var v) = name) variables in
  let chosen = map named (String.split_on_char ' ' names) in
  fun terms -> INST (zip terms chosen) th;;

let MP_ALL th premises = List.fold_left MP th premises;;
let DISCHARGE_ALL premises th = List.fold_left (fun th premise -> PROVE_HYP premise th) th premises;;

(* Combines neighbours first, so that large results meet only a few times. *)
let rec balanced combine items =
  let rec pairs = function a::b::rest -> combine a b :: pairs rest | rest -> rest in
  match items with [item] -> item | [] -> failwith "balanced" | _ -> balanced combine (pairs items);;

(* tm = tm', by replacing the outermost subterms for which `replace` has an equation. *)
let REPLACE_CONV replace =
  let rec walk tm = match replace tm, tm with
      Some th, _ -> Some th
    | None, Comb(Const("NUMERAL", _), _) -> None
    | None, Comb(f, x) ->
       (match walk f, walk x with
          None, None -> None
        | Some left, None -> Some (AP_THM left x)
        | None, Some right -> Some (AP_TERM f right)
        | Some left, Some right -> Some (MK_COMB(left, right)))
    | None, Abs(v, body) -> Option.map (ABS v) (walk body)
    | None, _ -> None in
  fun tm -> match walk tm with Some th -> th | None -> REFL tm;;

let EQUATIONS_CONV equations =
  let table = map (fun th -> lhs (concl th), th) equations in
  REPLACE_CONV (fun tm -> try Some (assoc tm table) with Failure _ -> None);;

(* The first conjuncts, and the rest as one. *)
let rec unpack count th = if count = 1 then [th] else CONJUNCT1 th :: unpack (count - 1) (CONJUNCT2 th);;

let THEN_CONV th conv = TRANS th (conv (rhs_of th));;
