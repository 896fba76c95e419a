(* Proves what an instruction's bytes mean, by evaluating a model with the registers left symbolic.

   The resulting action mentions only machine.ml's actions and word operations, the ring
   operations, numerals, `r K` and `pc`. It names no register whose value cannot matter. *)

needs "proofs/engine/evaluator.ml";;

let starts_with = new_definition
 `starts_with (c:num->num) l <=> !j. j < LENGTH l ==> c j = EL j l`;;

let STARTS_WITH_CONS = prove
 (`starts_with c (CONS b l) <=> c 0 = b /\ starts_with (\j. c (SUC j)) l`,
  REWRITE_TAC[starts_with; LENGTH] THEN
  GEN_REWRITE_TAC LAND_CONV [MESON[num_CASES] `(!j. P j) <=> P 0 /\ !j. P (SUC j)`] THEN
  REWRITE_TAC[LT_0; LT_SUC; EL; HD; TL]);;

(* `starts_with c (CONS b0 ... rest) |- c 0 = b0 /\ ...` for n bytes, and those n variables. *)
let bytes_lemma = remembering I (fun n ->
  let bytes = map (fun i -> mk_var("b" ^ string_of_int i,`:num`)) (0--(n - 1)) in
  let premise = mk_comb(`starts_with c`,itlist mk_cons bytes `rest:num list`) in
  let facts = PURE_REWRITE_RULE[STARTS_WITH_CONS; BETA_THM] (ASSUME premise) in
  CONV_RULE NUM_REDUCE_CONV facts,bytes);;

let decode_afresh =
  let c = `c:num->num` and r = `r:num->int` and pc = `pc:int` and stuck_action = `stuck` in
  let assume_byte = remembering I (fun (i,byte) ->
    ASSUME(mk_eq(mk_comb(c,mk_small_numeral i),mk_small_numeral byte))) in
  fun semantics byte_at ->
    let count = ref 0 in
    let fetch tm =
      if rator tm <> c then None else
      let i = dest_small_numeral(rand tm) in
      count := max !count (i + 1);
      Some(assume_byte (i,byte_at i)) in
    let th = evaluate_with model_reduction fetch (list_mk_comb(semantics,[c; r; pc])) in
    let bytes = map byte_at (0--(!count - 1)) in
    if free_in stuck_action (rand(concl th)) then
      failwith("decode_instruction: stuck on " ^
               String.concat " " (map (Printf.sprintf "%02x") bytes));
    let lemma,variables = bytes_lemma !count in
    let facts = INST (zip (map mk_small_numeral bytes) variables) lemma in
    !count,DISCH (hd(hyp facts)) (itlist PROVE_HYP (CONJUNCTS facts) th);;

type decoded = Whole of (int * thm) | Unfinished;;

(* Given the i-th byte at the program counter, returns the instruction's length and
   `|- starts_with c (CONS b0 (... rest)) ==> semantics c r pc = action`. Fails if it is stuck. *)
let decode_instruction : term -> (int -> int) -> int * thm =
  let known = Hashtbl.create 4096 in
  fun semantics byte_at ->
    let name = fst(dest_const semantics) in
    let key n = name,String.init n (fun i -> Char.chr(byte_at i)) in
    let rec look_up n =
      match Hashtbl.find_opt known (key n) with
        Some(Whole answer) -> answer
      | Some Unfinished -> look_up (n + 1)
      | None ->
          let count,th = decode_afresh semantics byte_at in
          do_list (fun i -> Hashtbl.replace known (key i) Unfinished) (1--(count - 1));
          Hashtbl.replace known (key count) (Whole(count,th));
          count,th in
    look_up 1;;
