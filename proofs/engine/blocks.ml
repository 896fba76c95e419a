(* Arithmetic on what a run computed. A block is the definitions that some terms depend on, back to
   chosen variables. Copies of one block differ only in their variables, so each is proved once. *)

needs "proofs/engine/values.ml";;
prioritize_int();;

(* A word that was read from the initial state is an input, like one without a definition. *)
let computation_of x = match equation_of x with
    Some th when name_of (fst (strip_comb (rhs_of th))) = "low" -> Some th
  | _ -> None;;

(* The variables that the terms depend on, in an order that copies share: the inputs, and all. *)
let cone is_cut terms =
  let seen = Term_table.create 256 in
  let rec visit x (inputs, all) =
    if Term_table.mem seen x then inputs, all else begin
      Term_table.replace seen x ();
      match (if is_cut x then None else computation_of x) with
        None -> x :: inputs, x :: all
      | Some th -> fold_variables visit (rhs_of th) (inputs, x :: all)
    end in
  let inputs, all = List.fold_left (fun found tm -> fold_variables visit tm found) ([], []) terms in
  rev inputs, rev all;;

let shape variables terms =
  let positions = Term_table.create 256 and text = Buffer.create 4096 in
  List.iteri (fun i x -> Term_table.replace positions x i) variables;
  let rec write tm = match tm with
      Comb(f, x) -> Buffer.add_char text '('; write f; write x
    | Abs(v, body) -> Buffer.add_char text '\\'; write v; write body
    | Var(name, _) | Const(name, _) ->
        Buffer.add_string text (match (if is_var tm then Term_table.find_opt positions tm else None) with
          Some i -> "#" ^ string_of_int i | None -> name);
        Buffer.add_char text ' ' in
  do_list write terms;
  Buffer.contents text;;

let proved_blocks = Hashtbl.create 256;;

(* Calls `show` with the block's definitions and facts, or copies what it showed for a block of this
   `purpose` and shape. The block ends at variables that `facts` give an interval for. *)
let in_block purpose facts terms (show:(term -> thm option) -> thm list -> thm list) =
  let cuts = Term_table.create 64 in
  do_list (fun th -> if same (fst (strip_comb (concl th))) within_const then Term_table.replace cuts (bounded th) ()) facts;
  let is_cut = Term_table.mem cuts in
  let inputs, variables = cone is_cut (terms @ map concl facts) in
  let facts = facts @ map word_bound (filter (not o is_cut) inputs) in
  let define x = if is_cut x then None else computation_of x in
  let key = purpose, shape variables (terms @ map concl (facts @ List.filter_map define variables)) in
  let theorems = match Hashtbl.find_opt proved_blocks key with
      Some (originals, theorems) -> map (INST (zip variables originals)) theorems
    | None ->
        let theorems = show define (map (ASSUME o concl) facts) in
        Hashtbl.replace proved_blocks key (variables, theorems);
        theorems in
  map (DISCHARGE_ALL facts) theorems;;

(* Proves a goal that `SHOW` takes, from the definitions of its variables. *)
let DERIVE facts goal = hd (in_block "goal" facts [goal] (fun define facts -> [ARITHMETIC define facts goal]));;

(* The value of a term when the inputs have the given values. For guessing what to prove. *)
let evaluator (input:term -> num) =
  let known = Term_table.create 1024 in
  let bitwise f a b =
    let bit x i = mod_num (floor_shift i x) (Int 2) =/ one in
    itlist (fun i sum -> if f (bit a i) (bit b i) then sum +/ pow2 i else sum) (0 -- 63) zero in
  let rec evaluate tm = match strip_comb tm with
      _ when is_intconst tm -> dest_intconst tm
    | Var(_, _), [] ->
        cached known (fun x -> match computation_of x with Some th -> evaluate (rhs_of th) | None -> input x) tm
    | Const("int_neg", _), [a] -> minus_num (evaluate a)
    | Const("if_zero", _), [c; a; b] -> evaluate (if evaluate c =/ zero then a else b)
    | Const(("low" | "down" | "up" | "signed") as operation, _), [n; a] ->
        let n = dest_small_numeral n and a = evaluate a in
        assoc operation ["low", mod_num a (pow2 n); "down", floor_shift n a; "up", a */ pow2 n;
                         "signed", a -/ pow2 n */ floor_shift (n - 1) a]
    | Const(operation, _), [a; b] ->
        assoc operation ["int_add", add_num; "int_sub", sub_num; "int_mul", mult_num; "bit_and", bitwise (&&);
                         "bit_or", bitwise (||); "bit_xor", bitwise (<>)] (evaluate a) (evaluate b)
    | _ -> failwith "evaluator" in
  evaluate;;

(* A word for each seed and variable, without pattern. *)
let sample_word seed x =
  mod_num (num_of_string ("0x" ^ Digest.to_hex (Digest.string (string_of_int seed ^ name_of x)))) (pow2 64);;
