(* Proves what an instruction's bytes mean, by evaluating a model with the registers left symbolic.

   The resulting action mentions only machine.ml's actions and word operations, the ring
   operations, numerals, `r K` and `pc`. It names no register whose value cannot matter. *)

needs "proofs/model/x86_64.ml";;
needs "proofs/model/arm64.ml";;

let starts_with = new_definition
 `starts_with (c:num->num) l <=> !j. j < LENGTH l ==> c j = EL j l`;;

let STARTS_WITH_CONS = prove
 (`starts_with c (CONS b l) <=> c 0 = b /\ starts_with (\j. c (SUC j)) l`,
  REWRITE_TAC[starts_with; LENGTH] THEN
  GEN_REWRITE_TAC LAND_CONV [MESON[num_CASES] `(!j. P j) <=> P 0 /\ !j. P (SUC j)`] THEN
  REWRITE_TAC[LT_0; LT_SUC; EL; HD; TL]);;

(* Hashtbl's own hash stops short of a numeral's digits. *)
let rec hash_whole_term tm =
  match tm with
    Comb(f,x) -> 31 * hash_whole_term x + hash_whole_term f
  | Const(name,_) | Var(name,_) -> Hashtbl.hash name
  | Abs(_,body) -> hash_whole_term body;;

let remembering key_of f =
  let table = Hashtbl.create 256 in
  fun x ->
    let key = key_of x in
    match Hashtbl.find_opt table key with
      Some y -> y
    | None -> let y = f x in Hashtbl.add table key y; y;;

let remembering_conv (conv:conv) : conv = remembering (fun tm -> hash_whole_term tm,tm) conv;;

(* Identities that drop constants, and registers that cannot matter. *)

let BITWISE_NEVER = prove
 (`!f n x y. (!k. ~f (low 1 (down k x) = &1) (low 1 (down k y) = &1)) ==> bitwise n f x y = &0`,
  GEN_TAC THEN INDUCT_TAC THEN REWRITE_TAC[bitwise] THEN REPEAT STRIP_TAC THEN
  FIRST_ASSUM(MP_TAC o SPEC `0`) THEN REWRITE_TAC[SPEC `0` (GEN `n:num` (SPEC_ALL down))] THEN
  SIMP_TAC[INT_POW; INT_DIV_1; INT_ADD_LID; INT_ENTIRE] THEN DISCH_TAC THEN DISJ2_TAC THEN
  FIRST_X_ASSUM MATCH_MP_TAC THEN GEN_TAC THEN FIRST_X_ASSUM(MP_TAC o SPEC `1 + k`) THEN
  SIMP_TAC[down; INT_DIV_DIV; INT_POW_LE; INT_POS; INT_POW_ADD]);;

let ACTION_IDENTITIES = prove
 (`(x + &0 = x /\ &0 + x = x /\ x - &0 = x /\ &0 - x = --x /\ x - x = &0 /\
    x * &0 = &0 /\ &0 * x = &0 /\ x + (y - x) = y /\ x + (y - x) + z = y + z) /\
   (up 0 x = x /\ down 0 x = x /\ low 0 x = &0 /\ low n (low n x) = low n x) /\
   (if_zero (&0) x y = x /\ if_zero z x x = x) /\
   (bit_xor x x = &0 /\ bit_and x (&0) = &0 /\ bit_and (&0) x = &0) /\
   low 32 x + up 32 (low 32 (down 32 x)) = low 64 x`,
  REPEAT CONJ_TAC THEN TRY INT_ARITH_TAC THEN
  REWRITE_TAC[bit_xor; bit_and] THEN TRY(MATCH_MP_TAC BITWISE_NEVER) THEN
  REWRITE_TAC[up; down; low; if_zero; INT_POW; INT_MUL_LID; INT_DIV_1; INT_REM_1; INT_REM_REM;
              COND_ID; INT_DIV_ZERO; INT_REM_ZERO; INT_OF_NUM_EQ; ARITH_EQ] THEN
  REWRITE_TAC[ARITH_RULE `64 = 32 + 32`; INT_POW_ADD] THEN
  SIMP_TAC[INT_DIV_REM; INT_POW_LE; INT_POS] THEN
  MESON_TAC[INT_REM_REM_MUL; INT_DIVISION_SIMP; INT_ADD_SYM; INT_MUL_SYM]);;

(* Operations on constants. *)

let constant_operations : (string * conv) list =
  let by_definition th = REWR_CONV th THENC REWRITE_CONV[up; down] THENC
                         NUM_REDUCE_CONV THENC INT_REDUCE_CONV in
  let power = remembering_conv NUM_EXP_CONV in
  let exponent = remembering_conv NUM_REDUCE_CONV in
  let slice_conv =
    REWR_CONV slice THENC
    COMB2_CONV (RAND_CONV(RAND_CONV power THENC NUM_DIV_CONV)) exponent THENC NUM_MOD_CONV in
  ["+",NUM_ADD_CONV; "-",NUM_SUB_CONV; "*",NUM_MULT_CONV; "DIV",NUM_DIV_CONV; "MOD",NUM_MOD_CONV;
   "=",NUM_EQ_CONV; "<",NUM_LT_CONV; "<=",NUM_LE_CONV; "slice",slice_conv;
   "int_add",INT_ADD_CONV; "int_sub",INT_SUB_CONV; "int_mul",INT_MUL_CONV; "int_neg",INT_NEG_CONV;
   "low",by_definition low; "down",by_definition down; "up",by_definition up;
   "signed",by_definition signed];;

(* The evaluator. A step gives None for a term that it leaves alone, which saves the inferences. *)

let unchanged_or_by conv tm = try Some(conv tm) with Failure _ -> None;;

let and_then first next tm =
  match first with
    None -> next tm
  | Some th -> (match next (rand(concl th)) with None -> first | Some th' -> Some(TRANS th th'));;

let combine_steps f x f_step x_step =
  match f_step,x_step with
    None,None -> None
  | Some th,None -> Some(AP_THM th x)
  | None,Some th -> Some(AP_TERM f th)
  | Some th,Some th' -> Some(MK_COMB(th,th'));;

(* Rewrites with `f x1 ... xn = body`, whose xi are variables, at any type and without matching. *)
let unfolding th : conv =
  let th = SPEC_ALL th in
  let head = repeat rator (lhs(concl th)) in
  let instance = remembering I (fun ty ->
    let th = INST_TYPE (type_match (type_of head) ty []) th in
    th,snd(strip_comb(lhs(concl th)))) in
  fun tm ->
    let f,args = strip_comb tm in
    let th,parameters = instance (type_of f) in
    INST (filter (fun (_,parameter) -> is_var parameter) (zip args parameters)) th;;

(* How to reduce an application of a constant to `arity` arguments. The result of `reduce` is
   evaluated further only if it is `unfinished`. *)
type reduction = { arity: int; unfinished: bool; reduce: term -> thm option };;

let is_constant_value tm =
  let is_natural tm = match tm with Comb(Const("NUMERAL",_),_) -> true | _ -> false in
  match tm with
    Comb(Const("int_neg",_),Comb(Const("int_of_num",_),n)) | Comb(Const("int_of_num",_),n) | n ->
      is_natural n;;

let reduction_of : string -> reduction option =
  let identities = GEN_REWRITE_CONV I [ACTION_IDENTITIES] in
  let zero = `&0:int` in
  let arity_of name = length(fst(splitlist dest_fun_ty (get_const_type name))) in
  let operation name =
    let on_constants = match List.assoc_opt name constant_operations with
        Some conv -> remembering_conv conv
      | None -> identities in
    let reduce tm =
      if is_constant_value tm && rand tm <> zero then None
      else if forall is_constant_value (snd(strip_comb tm)) then unchanged_or_by on_constants tm
      else unchanged_or_by identities tm in
    { arity = arity_of name; unfinished = false; reduce = reduce } in
  let rewriting arity conv = { arity = arity; unfinished = true; reduce = unchanged_or_by conv } in
  let defines name th =
    let equation = snd(strip_forall(concl th)) in
    is_eq equation && name_of(repeat rator (lhs equation)) = name in
  remembering I (fun name ->
    match name with
      "set" | "load" | "store" | "goto" | "stuck" | "needs_flag" | "bit_or"
    | "int_of_num" | "T" | "F" | "CONS" | "NIL" | "InRegister" | "InMemory" -> None
    | "bit_and" | "bit_xor" | "if_zero" -> Some(operation name)
    | _ when List.mem_assoc name constant_operations -> Some(operation name)
    | "~" -> Some(rewriting 1 (GEN_REWRITE_CONV I [CONJUNCT2 NOT_CLAUSES]))
    | "LET" -> Some(rewriting 2 (unfolding (prove(`LET (f:A->B) x = f x`,REWRITE_TAC[LET_DEF]))))
    | "ITLIST" -> Some(rewriting 3 (GEN_REWRITE_CONV I [ITLIST]))
    | "x86_operand_cases" -> Some(rewriting 3 (GEN_REWRITE_CONV I [x86_operand_cases]))
    | _ ->
      Option.map
        (fun th -> rewriting (length(snd(strip_comb(lhs(concl(SPEC_ALL th)))))) (unfolding th))
        (List.find_opt (defines name) (LET_END_DEF :: !the_definitions)));;

(* The connectives that evaluate their first argument alone: the rules for T and for F. *)
let choice_rules =
  map (fun (name,tm) ->
         let if_true,if_false = CONJ_PAIR(prove(tm,REWRITE_TAC[])) in
         name,(unfolding if_true,unfolding if_false))
   ["COND",`(if T then x:A else y) = x /\ (if F then x:A else y) = y`;
    "/\\",`(T /\ p <=> p) /\ (F /\ p <=> F)`;
    "\\/",`(T \/ p <=> T) /\ (F \/ p <=> p)`];;

(* Call by value, except that it enters no branch before choosing it, and no abstraction but that
   of a load. So `fetch i`, which proves the value of `c i`, is asked only for bytes that count. *)
let evaluate_action (fetch:int -> thm) : conv =
  let rec under extra step tm =
    if extra = 0 then step tm
    else Option.map (fun th -> AP_THM th (rand tm)) (under (extra - 1) step (rator tm)) in
  let rec head_and_count tm count =
    match tm with Comb(f,_) -> head_and_count f (count + 1) | _ -> tm,count in
  let rec evaluate tm =
    match head_and_count tm 0 with
      Const("NUMERAL",_),_ | Abs(_,_),0 -> None
    | Const(("COND" as name),_),count when count >= 3 -> choose name 3 count tm
    | Const(("/\\" | "\\/" as name),_),2 -> choose name 2 2 tm
    | Const("load",_),3 when is_abs(rand tm) ->
        let f,rest = dest_comb tm in
        let v,body = dest_abs rest in
        combine_steps f rest (arguments f) (Option.map (ABS v) (evaluate body))
    | Const("load",_),3 -> proceed (Some(RAND_CONV eta_expand tm))
    | Const(name,_),count ->
       (match reduction_of name with
          Some rule when count >= rule.arity ->
            let reduce = under (count - rule.arity) rule.reduce in
            and_then (arguments tm) (if rule.unfinished then proceed o reduce else reduce) tm
        | _ -> arguments tm)
    | Abs(_,_),count -> and_then (arguments tm) (proceed o beta count) tm
    | Var("c",_),1 -> and_then (arguments tm) (fun tm -> Some(fetch(dest_small_numeral(rand tm)))) tm
    | _ -> arguments tm
  and arguments tm =
    match tm with Comb(f,x) -> combine_steps f x (arguments f) (evaluate x) | _ -> None
  and proceed step = match step with None -> None | Some th -> and_then step evaluate (concl th)
  and beta count = under (count - 1) (fun tm -> Some(BETA_CONV tm))
  and choose name arity count tm =
    let if_true,if_false = assoc name choice_rules in
    let take tm =
      match hd(snd(strip_comb tm)) with
        Const("T",_) -> Some(if_true tm)
      | Const("F",_) -> Some(if_false tm)
      | test -> failwith("evaluate_action: cannot decide " ^ string_of_term test) in
    and_then (under (count - 1) arguments tm) (proceed o under (count - arity) take) tm
  and eta_expand f =
    let v = variant (frees f) (mk_var("v",mk_type("int",[]))) in SYM(ETA_CONV(mk_abs(v,mk_comb(f,v)))) in
  fun tm -> match evaluate tm with Some th -> th | None -> REFL tm;;

(* Decoding. *)

(* `starts_with c (CONS b0 ... rest) |- c 0 = b0 /\ ...` for n bytes, and those n variables. *)
let bytes_lemma = remembering I (fun n ->
  let bytes = map (fun i -> mk_var("b" ^ string_of_int i,`:num`)) (0--(n - 1)) in
  let premise = mk_comb(`starts_with c`,itlist mk_cons bytes `rest:num list`) in
  CONV_RULE NUM_REDUCE_CONV (PURE_REWRITE_RULE[STARTS_WITH_CONS; BETA_THM] (ASSUME premise)),bytes);;

let decode_afresh =
  let c = `c:num->num` and r = `r:num->int` and pc = `pc:int` and stuck_action = `stuck` in
  let assume_byte = remembering I (fun (i,byte) ->
    ASSUME(mk_eq(mk_comb(c,mk_small_numeral i),mk_small_numeral byte))) in
  fun semantics byte_at ->
    let count = ref 0 in
    let fetch i = count := max !count (i + 1); assume_byte (i,byte_at i) in
    let th = evaluate_action fetch (list_mk_comb(semantics,[c; r; pc])) in
    let bytes = map byte_at (0--(!count - 1)) in
    if free_in stuck_action (rand(concl th)) then
      failwith("decode_instruction: stuck on " ^ String.concat " " (map (Printf.sprintf "%02x") bytes));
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
