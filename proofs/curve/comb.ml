(* The signed comb of native/tables/tables.h, summed row by row or in four lanes. *)

needs "proofs/curve/multiples.ml";;

prioritize_int();;

let comb_window = new_definition
 `comb_window k row = (k div &32 pow row) rem &32`;;

let comb_column = new_definition
 `comb_column w = if w < &16 then &15 - w else w - &16`;;

(* What a row adds: its entry, negated if the window is below 16. *)
let comb_term = new_definition
 `comb_term k row =
    if comb_window k row < &16
    then group_inv edwards25519_group (comb_entry row (&15 - comb_window k row))
    else comb_entry row (comb_window k row - &16)`;;

(* The sum once i rows have been added. *)
let comb_partial = define
 `comb_partial k 0 = comb_offset /\
  comb_partial k (i + 1) = group_mul edwards25519_group (comb_partial k i) (comb_term k i)`;;

(* The sum in lane l after j rounds. *)
let comb_lane = define
 `comb_lane k l 0 = (if l = 0 then comb_offset else comb_term k (l - 1)) /\
  comb_lane k l (j + 1) =
    group_mul edwards25519_group (comb_lane k l j) (comb_term k (3 + 4 * j + l))`;;

let COMB_WINDOW_BOUNDS = prove
 (`!k row. &0 <= comb_window k row /\ comb_window k row < &32`,
  REWRITE_TAC[comb_window; INT_REM_POS_EQ; INT_LT_REM_EQ] THEN CONV_TAC INT_REDUCE_CONV THEN
  REWRITE_TAC[]);;

let COMB_COLUMN_BOUNDS = prove
 (`!k row. &0 <= comb_column (comb_window k row) /\ comb_column (comb_window k row) < &16`,
  REPEAT GEN_TAC THEN MP_TAC(SPEC_ALL COMB_WINDOW_BOUNDS) THEN
  REWRITE_TAC[comb_column] THEN INT_ARITH_TAC);;

let COMB_HOLDS_COLUMN = prove
 (`!table k row.
      holds_comb table /\ row < 51
      ==> holds_entry table (&16 * &row + comb_column (comb_window k row))
                      (comb_entry row (comb_column (comb_window k row)))`,
  SIMP_TAC[holds_comb; COMB_COLUMN_BOUNDS]);;

(* `negateEntryIf`, on the entry that the scan found. *)
let COMB_TERM_ADDEND = prove
 (`!k row s d m negative s' d' m'.
      is_addend (comb_entry row (comb_column (comb_window k row))) s d m (&1) /\
      (negative <=> comb_window k row < &16) /\
      (s' == if negative then d else s) (mod &p_25519) /\
      (d' == if negative then s else d) (mod &p_25519) /\
      (m' == if negative then --m else m) (mod &p_25519)
      ==> is_addend (comb_term k row) s' d' m' (&1)`,
  REPEAT GEN_TAC THEN REWRITE_TAC[comb_term; comb_column] THEN
  BOOL_CASES_TAC `negative:bool` THEN ASM_CASES_TAC `comb_window k row < &16` THEN
  ASM_REWRITE_TAC[] THENL
   [MESON_TAC[ADDEND_NEGATED]; MESON_TAC[ADDEND_CONGRUENT; INT_CONG_REFL]]);;

(* Only the comb's own 9804 words matter. *)
let HOLDS_COMB_SAME_WORDS = prove
 (`!table table'.
      holds_comb table /\ (!i. &0 <= i /\ i < &9804 ==> table' i = table i) ==> holds_comb table'`,
  REPEAT GEN_TAC THEN DISCH_THEN(CONJUNCTS_THEN2 MP_TAC ASSUME_TAC) THEN
  SUBGOAL_THEN `!i P. &0 <= i /\ i <= &816 /\ holds_entry table i P ==> holds_entry table' i P`
  ASSUME_TAC THENL
   [REPEAT GEN_TAC THEN REPEAT(DISCH_THEN(CONJUNCTS_THEN2 ASSUME_TAC MP_TAC)) THEN
    MATCH_MP_TAC EQ_IMP THEN REWRITE_TAC[holds_entry; table_number] THEN
    CONV_TAC SYM_CONV THEN
    REPEAT((FIRST_ASSUM MATCH_MP_TAC THEN ASM_INT_ARITH_TAC) ORELSE REFL_TAC ORELSE MK_COMB_TAC);
    REWRITE_TAC[holds_comb] THEN REPEAT STRIP_TAC THEN
    FIRST_X_ASSUM(MATCH_MP_TAC o check (vfree_in `table:int->int` o concl) o
                  check (vfree_in `table':int->int` o concl)) THEN
    ASM_SIMP_TAC[] THEN RULE_ASSUM_TAC(REWRITE_RULE[GSYM INT_OF_NUM_LT]) THEN ASM_INT_ARITH_TAC]);;

let COMB_TERM_MULTIPLE = prove
 (`!k row. comb_term k row = half_multiple ((&2 * comb_window k row - &31) * &32 pow row)`,
  REPEAT GEN_TAC THEN REWRITE_TAC[comb_term; comb_entry; HALF_MULTIPLE_NEG] THEN
  COND_CASES_TAC THEN AP_TERM_TAC THEN INT_ARITH_TAC);;

let COMB_PARTIAL_MULTIPLE = prove
 (`!k i. comb_partial k i = half_multiple (&2 * k rem &32 pow i + &2 pow 255 - &32 pow i)`,
  GEN_TAC THEN INDUCT_TAC THEN
  ASM_REWRITE_TAC[ADD1; comb_partial; comb_offset; COMB_TERM_MULTIPLE; HALF_MULTIPLE_ADD] THEN
  AP_TERM_TAC THEN
  SIMP_TAC[INT_POW; INT_REM_1; INT_POW_ADD; INT_POW_1; INT_REM_MUL_REM; INT_POW_LE; INT_POS;
           comb_window] THEN
  INT_ARITH_TAC);;

let COMB_PARTIAL_FINAL = prove
 (`!k. comb_partial k 51 = base_multiple (k rem &2 pow 255)`,
  GEN_TAC THEN REWRITE_TAC[COMB_PARTIAL_MULTIPLE; GSYM HALF_MULTIPLE_DOUBLE] THEN
  CONV_TAC INT_REDUCE_CONV THEN REWRITE_TAC[INT_ADD_RID]);;

let COMB_LANE_MULTIPLE = prove
 (`!k l j. ?n. comb_lane k l j = half_multiple n`,
  GEN_TAC THEN GEN_TAC THEN INDUCT_TAC THEN
  REWRITE_TAC[ADD1; comb_lane; comb_offset; COMB_TERM_MULTIPLE] THEN
  ASM_MESON_TAC[HALF_MULTIPLE_ADD]);;

let COMB_LANES_PARTIAL = prove_unfolded
 (`!k j. let plus = group_mul edwards25519_group in
         plus (plus (plus (comb_lane k 0 j) (comb_lane k 1 j)) (comb_lane k 2 j))
              (comb_lane k 3 j) =
         comb_partial k (3 + 4 * j)`,
  GEN_TAC THEN INDUCT_TAC THENL
   [REWRITE_TAC[ARITH_RULE `3 + 4 * 0 = ((0 + 1) + 1) + 1`; comb_lane; comb_partial] THEN
    CONV_TAC NUM_REDUCE_CONV;
    ALL_TAC] THEN
  REWRITE_TAC[ARITH_RULE `3 + 4 * SUC j = ((((3 + 4 * j) + 1) + 1) + 1) + 1`; comb_partial] THEN
  POP_ASSUM(SUBST1_TAC o SYM) THEN REWRITE_TAC[ADD1; comb_lane] THEN
  REWRITE_TAC[GSYM ADD_ASSOC; ADD_CLAUSES] THEN CONV_TAC NUM_REDUCE_CONV THEN
  MAP_EVERY (fun l -> CHOOSE_THEN SUBST1_TAC (SPECL [`k:int`; l; `j:num`] COMB_LANE_MULTIPLE))
   [`0`; `1`; `2`; `3`] THEN
  REWRITE_TAC[COMB_TERM_MULTIPLE; HALF_MULTIPLE_ADD] THEN AP_TERM_TAC THEN
  REWRITE_TAC[INT_ADD_AC]);;

let COMB_LANES_FINAL = prove_unfolded
 (`!k. let plus = group_mul edwards25519_group in
       plus (plus (plus (comb_lane k 0 12) (comb_lane k 1 12)) (comb_lane k 2 12))
            (comb_lane k 3 12) =
       base_multiple (k rem &2 pow 255)`,
  REWRITE_TAC[COMB_LANES_PARTIAL; ARITH_RULE `3 + 4 * 12 = 51`; COMB_PARTIAL_FINAL]);;
