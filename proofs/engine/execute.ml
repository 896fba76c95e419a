(* Symbolic execution of straight-line code, calls included. Every address and every branch has to
   come out as a public value. That is what makes the trace independent of secrets. *)

needs "proofs/engine/object_file.ml";;
needs "proofs/engine/values.ml";;
prioritize_int();;

let first_out_cell = 128 and first_stack_cell = 160;;
let stack_pointer = `stack:int` and out_pointer = `out:int`;;

(* |- apart pointer size stack 6144, and |- apart pointer size out n if that holds. *)
type input_region = { pointer: term; length: int; off_stack: thm; off_output: thm option };;

type place = Cell of int * thm | Input of input_region;;

(* An access to the word at `word`, or to a half of it. |- its address = word, or = word + 4. *)
type access = { place: place; word: term; is_high: bool; resolved: thm };;

type session = {
  obj: object_file; values: values; out_size: int; inputs: input_region list;
  accesses: access Term_table.t };;

type event = Entered of string * int * slot list | Loaded of int | Stored of int | Executed;;

type run = {
  session: session;
  (* A rehearsal finds out what a loop changes, and makes no theorems. *)
  proving: bool;
  cells: term Int_map.t;
  tree: term;
  opened: bool;
  history: term;
  pc: term;
  (* Latest first. Each proves the judgement that the one after it assumes. *)
  chain: thm list;
  choices: choice list;
  log: (event * term Int_map.t) list };;

exception Unknown_cell of int;;

let stored_in cells key = match Int_map.find_opt key cells with Some tm -> tm | None -> raise (Unknown_cell key);;

(* Wherever a cell is read by its number, these numbers stand for its halves. *)
let low_half key = key + 1024 and high_half key = key + 2048;;
let with_halves read key = el (key / 1024) [I; mk_low 32; mk_down 32] (read (key mod 1024));;

let value_in run cells key =
  let values = run.session.values in
  let whole = with_halves (rhs_of o name values o stored_in cells) key in
  if key < 1024 then whole else rhs_of (HALVES_CONV values whole);;

let value run key = value_in run run.cells key;;

(* |- lookup tree key = SOME (its value). *)
let READ run key =
  let th = LOOKUP run.tree key in
  TRANS th (AP_TERM (rator (rhs_of th)) (name run.session.values (stored_in run.cells key)));;

let logged event run = { run with log = (event, run.cells) :: run.log };;
let judgement run = balanced (fun later earlier -> PROVE_HYP earlier later) run.chain;;
let truth = let yes = `T` and no = `F` in fun b -> if b then yes else no;;

(* Instantiates a rule for the run, and for the further variables named. Its first premise stays a
   hypothesis, and the others are given. *)
let run_rule names th =
  let th = UNDISCH_ALL th in
  let present = map (fst o dest_var) (thm_frees th) in
  let common = ["semantics", (fun run -> semantics_of run.session.obj); "code", (fun run -> code_of run.session.obj);
                "n", (fun run -> int_term run.session.out_size); "opened", (fun run -> truth run.opened);
                "t", (fun run -> run.tree); "tr", (fun run -> run.history)] in
  let common = filter (fun (name, _) -> mem name present) common in
  let instantiate = instantiator (String.trim (String.concat " " (map fst common @ [names]))) th in
  fun run terms premises -> DISCHARGE_ALL premises (instantiate (map (fun (_, get) -> get run) common @ terms));;

let extend run th = match run.chain with
    last :: earlier -> { run with chain = PROVE_HYP last th :: earlier }
  | [] -> failwith "extend";;

(* Names the trace so far by a constant, to keep terms small. `last` are its last parameters. *)
let trace_constants = ref 0;;

let fold_trace last run =
  let parameters = subtract (frees run.history) last @ last in
  if exists is_secret parameters then failwith "the trace depends on a secret";
  incr trace_constants;
  let body = list_mk_abs(parameters, run.history) in
  let constant = mk_var("trace" ^ string_of_int !trace_constants, type_of body) in
  let unfold th v = let applied = AP_THM th v in TRANS applied (BETA (rhs_of applied)) in
  let definition = List.fold_left unfold (new_basic_definition (mk_eq(constant, body))) parameters in
  let th = CONV_RULE (LAND_CONV (K (SYM definition))) (judgement run) in
  { run with history = lhs (concl definition); chain = [th] };;

(* Addresses. *)

let mk_is_register key = mk_binop `(<):num->num->bool` (numeral key) `128`;;
let IS_REGISTER = memoize (NUM_GROUND o mk_is_register);;

let CELL_AT = memoize (fun (key, out_size) ->
  let base, first = if key < first_stack_cell then out_pointer, first_out_cell else stack_pointer, first_stack_cell in
  let address = rhs_of (INT_POLY_CONV (plus base (int_term (8 * (key - first))))) in
  try prove(apply `cell_at stack out` [int_term out_size; numeral key; address],
            REWRITE_TAC[cell_at] THEN CONV_TAC INT_REDUCE_CONV THEN
            REWRITE_TAC[INT_ADD_RID; GSYM INT_ADD_ASSOC; INT_LE_LADD] THEN CONV_TAC INT_REDUCE_CONV)
  with Failure _ -> failwith ("an access outside its buffer: " ^ string_of_term address));;

let constant_part session tm = Num.int_of_num (coefficient (poly_of session.values.public tm) []);;

let resolve session = cached session.accesses (fun address ->
  if is_secret address then failwith "an address depends on a secret";
  let th = simplify session.values.public address in
  let offset = constant_part session (rhs_of th) in
  if offset land 3 <> 0 || offset < 0 then failwith ("a stray access: " ^ string_of_term (rhs_of th));
  let is_high = offset land 4 <> 0 in
  let word = if is_high then rhs_of (INT_POLY_CONV (minus (rhs_of th) (int_term 4))) else rhs_of th in
  let cell first limit =
    if first + offset / 8 >= limit then failwith ("a stray access: " ^ string_of_term word) else
    Cell (first + offset / 8, CELL_AT (first + offset / 8, session.out_size)) in
  let place =
    if vfree_in stack_pointer word then cell first_stack_cell max_int
    else if vfree_in out_pointer word then cell first_out_cell first_stack_cell
    else Input (find (fun region -> vfree_in region.pointer word) session.inputs) in
  { place = place; word = word; is_high = is_high;
    resolved = if is_high then TRANS th (POLY_EQ (rhs_of th) (plus word (int_term 4))) else th });;

let INSIDE_REGION = instantiator "p size x n a hi" (prove
 (`apart p size x n ==> within (&0) hi (a - p) ==> hi + &8 <= size ==> apart a (&8) x n`,
  REWRITE_TAC[apart] THEN WITHIN_TAC));;

let input_word_at = let word_at = `number 8 (memory s0)` in fun address -> mk_comb(word_at, address);;

(* The value of the word, and |- yields ... word value. *)
let contents =
  let of_cell = run_rule "k v a" YIELDS_CELL and of_input = run_rule "a v" YIELDS_INPUT in
  let apart_const = `apart` and closed = instantiator "p" (TAUT `F ==> p`) in
  fun run access -> match access.place with
      Cell (key, at) ->
        let v = value run key in v, lazy (of_cell run [numeral key; v; access.word] [READ run key; at])
    | Input region ->
        let named = name run.session.values (input_word_at access.word) in
        let inside th =
          let last = Int (region.length - 8) in
          let offset = interval_widen zero last (bounds_of run.session.values.public (minus access.word region.pointer)) in
          CHECK_PREMISE (MP_ALL (INSIDE_REGION (snd (strip_comb (concl th)) @ [access.word; mk_intconst last]))
                                [th; proof_of offset]) in
        let off_output () = match run.opened, region.off_output with
            false, _ -> closed [apply apart_const [access.word; int_term 8; out_pointer; int_term run.session.out_size]]
          | true, Some th -> DISCH (truth true) (inside th)
          | true, None -> failwith "an input is read after the output, which it may overlap, was written" in
        rhs_of named, lazy (of_input run [access.word; rhs_of named] [CONJ (inside region.off_stack) (off_output ()); named]);;

(* Actions. *)

let access_shape size access =
  match dest_small_numeral size, access.is_high with
    8, false -> 0 | 4, false -> 1 | 4, true -> 2 | _ -> failwith "an access across two words";;

let changing key stored run rule =
  let cells = Int_map.add key stored run.cells in
  if not run.proving then { run with cells = cells } else
  let change = CHANGE run.tree key stored in
  { (extend run (rule change)) with cells = cells; tree = rhs_of change };;

let traced access run = { run with history = mk_cons (rhs_of access.resolved) run.history };;
let proving_by run make = if run.proving then extend run (make ()) else run;;

let perform_set =
  let rule = run_rule "k v rest t'" SET_RULE in
  fun run k v rest ->
    let key = dest_small_numeral k in
    logged (Stored key) (changing key (mk_low 64 v) run (fun change ->
      rule run [k; v; rest; rhs_of change] [change; IS_REGISTER key]));;

let perform_load =
  let rules = map (run_rule "a rest b v") LOAD_RULES in
  fun run size address rest ->
    let access = resolve run.session address in
    let shape = access_shape size access and v, yields = contents run access in
    let next = BETA_CONV (mk_comb(rest, el shape [v; mk_low 32 v; mk_down 32 v])) in
    let loaded = proving_by run (fun () ->
      let th = el shape rules run [address; rest; access.word; v] [access.resolved; Lazy.force yields] in
      EQ_MP (AP_TERM (rator (concl th)) next) th) in
    (match access.place with Cell (key, _) -> logged (Loaded key) | Input _ -> I) (traced access loaded), rhs_of next;;

let perform_store =
  let rules = map2 (fun old -> run_rule ("a v rest b k t'" ^ old)) [""; " u"; " u"] STORE_RULES in
  let open_rule = run_rule "action" OPEN_RULE in
  let writable = memoize (fun (opened, key) ->
    GROUND (mk_disj(truth opened, at_most (int_term first_stack_cell) (int_term key)))) in
  fun run action size address v rest ->
    let access = resolve run.session address in
    let key, at = match access.place with Cell (key, at) -> key, at | Input _ -> failwith "a store to an input" in
    let run = if run.opened || key >= first_stack_cell then run else
      { (proving_by run (fun () -> open_rule run [action] [])) with opened = true } in
    let shape = access_shape size access in
    let old = if shape = 0 then [] else [contents run access] in
    let pack lo hi = plus lo (mk_up 32 hi) in
    let word = match old with
        [] -> v
      | (u, _) :: _ -> if shape = 1 then pack (mk_low 32 v) (mk_down 32 u) else pack (mk_low 32 u) (mk_low 32 v) in
    logged (Stored key) (traced access (changing key (mk_low 64 word) run (fun change ->
      el shape rules run ([address; v; rest; access.word; numeral key; rhs_of change] @ map fst old)
        ([access.resolved; CONJ at (writable (run.opened, key)); change] @ map (Lazy.force o snd) old))));;

let FLAG_IS_DEFINED = instantiator "x e" (prove
 (`x = low 64 (low 1 e) ==> x < &2`,
  DISJ_CASES_THEN SUBST1_TAC (SPEC `e:int` LOW_1_CASES) THEN REWRITE_TAC[low] THEN
  CONV_TAC INT_REDUCE_CONV THEN INT_ARITH_TAC));;

let perform_needs_flag =
  let rule = run_rule "v rest" NEEDS_FLAG_RULE in
  fun run flag rest -> proving_by run (fun () ->
    let defined = try match equation_of flag with
        Some th -> MP (FLAG_IS_DEFINED [flag; rand (rand (rhs_of th))]) th
      | None -> GROUND (less_than flag (int_term 2))
      with Failure _ -> failwith "an undefined flag is read" in
    rule run [flag; rest] [defined]);;

let origin = `origin:int`;;
let address_of offset = plus origin (int_term offset);;

let offset_of run = match run.pc with
    Comb(Comb(Const("int_add", _), base), offset) when same base origin -> Some (Num.int_of_num (dest_intconst offset))
  | _ -> None;;

let NEXT_ADDRESS = instantiator "a b" (prove
 (`(origin + &a) + &b = origin + &(a + b)`, REWRITE_TAC[GSYM INT_OF_NUM_ADD; INT_ADD_ASSOC]));;

(* |- target = origin + offset, or = the return address. *)
let decide_target public target = match target with
    Comb(Comb(Const("int_add", _), Comb(_, Comb(_, a))), Comb(Const("int_of_num", _), b)) ->
      CONV_RULE (funpow 3 RAND_CONV NUM_ADD_CONV) (NEXT_ADDRESS [a; b])
  | _ ->
      let th = try simplify public target with Failure _ | Split _ -> failwith "a branch depends on a secret" in
      if same (rhs_of th) origin then TRANS th (POLY_EQ origin (address_of 0)) else th;;

let perform_goto =
  let rule = run_rule "a b" GOTO_RULE in
  fun run decided ->
    let pc = rhs_of decided in
    let moved = proving_by run (fun () -> rule run [lhs (concl decided); pc] [decided]) in
    logged Executed { moved with pc = pc; history = mk_cons pc run.history };;

let rec perform decide run action = match strip_comb action with
    Const("set", _), [k; v; rest] -> perform decide (perform_set run k v rest) rest
  | Const("load", _), [size; address; rest] ->
      let run, next = perform_load run size address rest in perform decide run next
  | Const("store", _), [size; address; v; rest] -> perform decide (perform_store run action size address v rest) rest
  | Const("needs_flag", _), [flag; rest] -> perform decide (perform_needs_flag run flag rest) rest
  | Const("goto", _), [target] -> perform_goto run (decide target)
  | _ -> failwith ("not an action: " ^ string_of_term action);;

(* Instructions. *)

let KNOWS_REGISTER = instantiator "k v"
 (UNDISCH_ALL (MESON[knows] `k < 128 ==> knows t r ==> lookup t k = SOME v ==> r k = v`));;
let AT_OFFSET = INST [`origin + &offset`, `pc:int`] and FETCH = instantiator "l action semantics" FETCH_RULE;;
let instruction_variables = [`c:num->num`; `r:num->int`] and knows_registers = `knows t r`;;
let register_variable = memoize (fun key -> int_var ("register" ^ string_of_int key));;

(* The registers that an instruction reads, and its rule over variables for their values. *)
let instruction_rule decoding =
  let registers = last instruction_variables and keys = ref [] in
  let read tm = match tm with
      Comb(r, k) when same r registers ->
        let key = dest_small_numeral k in
        keys := insert key !keys;
        Some (PROVE_HYP (IS_REGISTER key) (KNOWS_REGISTER [k; register_variable key]))
    | _ -> None in
  let premise = lhand (concl decoding) in
  let equation = THEN_CONV (UNDISCH (AT_OFFSET decoding)) (REPLACE_CONV read) in
  let rule = FETCH [rand premise; rhs_of equation; rator (rator (rator (lhs (concl equation))))] in
  let always = GENL instruction_variables (DISCH premise (DISCH knows_registers equation)) in
  !keys, MP (UNDISCH (UNDISCH rule)) always;;

let instruction_at =
  let rules = Term_table.create 4096 in
  fun obj offset ->
    let byte i = if offset + i < String.length obj.bytes then Char.code obj.bytes.[offset + i] else failwith "byte" in
    let length, th = try decode_instruction (semantics_of obj) byte
      with Failure _ -> failwith (Printf.sprintf "the model is stuck at offset 0x%x" offset) in
    length, cached rules (fun _ -> instruction_rule th) (lhand (concl th));;

let action_at obj offset = rhs_of (snd (snd (instruction_at obj offset)));;

(* Most values in AVX2 registers are used once, and are cheaper as terms than as variables. *)
let stays_unnamed run key =
  let rec size tm = match tm with Comb(Const("NUMERAL", _), _) -> 1 | Comb(f, x) -> size f + size x | _ -> 1 in
  key >= 64 && not (is_arm run.session.obj) &&
  match stored_in run.cells key with
    Comb(_, (Comb(Comb(Const(("int_add" | "int_mul" | "bit_and" | "bit_or" | "down"), _), _), _) as e)) -> is_secret e && size e < 100
  | _ -> false;;

let fetch =
  let offset_variable = `offset:num` in
  let large = [`code:num list`; `n:int`; `opened:bool`; `t:cells`; `tr:int list`; `rest:num list`] in
  fun run offset ->
    let obj = run.session.obj in
    let length, (keys, rule) = instruction_at obj offset in
    let suffix = obj.suffixes.(offset) in
    let operand key = if stays_unnamed run key then stored_in run.cells key else value run key in
    let read key = if stays_unnamed run key then LOOKUP run.tree key else READ run key in
    let small = (lhand (concl suffix), offset_variable) :: map (fun k -> operand k, register_variable k) keys in
    let run = List.fold_left (fun run key -> logged (Loaded key) run) run keys in
    if not run.proving then run, vsubst small (rhs_of rule) else
    (* In two steps, so that the large terms are not searched for the variables that loads bind. *)
    let terms = [code_of obj; int_term run.session.out_size; truth run.opened; run.tree; run.history;
                 funpow length rand (rhs_of suffix)] in
    let th = DISCHARGE_ALL (suffix :: map read keys) (INST (zip terms large) (INST small rule)) in
    { run with chain = th :: run.chain }, rhs_of th;;

let chosen since witnesses existence run =
  let choice = { since = since; witnesses = witnesses; existence = existence } in
  let assumption = ASSUME (witnessed_by witnesses existence) in
  { run with chain = [CONJUNCT1 assumption]; choices = choice :: run.choices }, CONJUNCT2 assumption;;

(* Gives a cell that has no value yet an arbitrary one. *)
let fill =
  let rule = run_rule "pc k a t'" FILL_RULE in
  fun run key ->
    if Int_map.mem key run.cells then run else
    let since = next_serial () and bound = ref TRUTH in
    let w = new_variable (fun _ -> None, lazy !bound) in
    let cells = Int_map.add key w run.cells in
    if not run.proving then (bound := ASSUME (mk_word_bound w); { run with cells = cells }) else
    let run = fold_trace [] run and change = CHANGE run.tree key w in
    let exists_cell =
      if key >= first_out_cell then DISJ2 (mk_is_register key) (CELL_AT (key, run.session.out_size)) else
      DISJ1 (IS_REGISTER key) (apply `cell_at stack out` [int_term run.session.out_size; numeral key; origin]) in
    let after = mk_abs(w, rhs_of change) in
    let unfold = BETA (mk_comb(after, w)) in
    let th = rule run [run.pc; numeral key; rand (rand (concl exists_cell)); after]
                  [exists_cell; GEN w (CONV_RULE (RAND_CONV (K (SYM unfold))) change); judgement run] in
    let existence = CONV_RULE (RAND_CONV (ALPHA_CONV w) THENC
                               BINDER_CONV (LAND_CONV (RATOR_CONV (LAND_CONV (K unfold))))) th in
    let run, fact = chosen since [w] existence run in
    bound := fact;
    { run with cells = cells; tree = rhs_of change };;

let current_offset run = match offset_of run with Some offset -> offset | None -> failwith "the routine has returned";;

(* The code and the name of each routine that a proof has run through. *)
let routines_run = Hashtbl.create 64;;

let note_frame run = match Int_map.find_opt (current_offset run) run.session.obj.frames with
    None -> run
  | Some (routine, slots) ->
      Hashtbl.replace routines_run (name_of (code_of run.session.obj), routine) ();
      let base = constant_part run.session (value run (stack_register run.session.obj)) in
      logged (Entered (routine, first_stack_cell + base / 8, slots)) run;;

let rec step_deciding decide run =
  try let fetched, action = fetch (note_frame run) (current_offset run) in perform decide fetched action
  with Unknown_cell key -> step_deciding decide (fill run key);;

let step run = step_deciding (decide_target run.session.values.public) run;;

(* No stretch between two loops is nearly this long. *)
let max_steps = 20000;;

let run_until is_reached run =
  let rec go count run =
    if is_reached run then run else if count = max_steps then failwith "the code runs on" else go (count + 1) (step run) in
  go 0 run;;

let run_to name run = run_until (fun r -> offset_of r = Some (label run.session.obj name)) run;;
let run_to_end = run_until (fun run -> offset_of run = None);;

(* Runs up to the instruction with which a routine returns. *)
let run_to_return routine run =
  let obj = run.session.obj in
  let rec last offset =
    let length, _ = instruction_at obj offset in
    let is_return = mem (String.sub obj.bytes offset length) ["\xc3"; "\xc0\x03\x5f\xd6"] in
    if is_return then offset else last (offset + length) in
  let target = Some (last (label obj routine)) in
  run_until (fun r -> offset_of r = target) run;;

(* The first cell of a slot in the latest frame of a routine. *)
let slot run routine name =
  let in_frame = function
      Entered (entered, base, slots), _ when entered = routine ->
        base + (find (fun s -> s.slot_name = name) slots).position / 8
    | _ -> fail () in
  try tryfind in_frame run.log with Failure _ -> failwith (routine ^ " has no slot " ^ name);;
