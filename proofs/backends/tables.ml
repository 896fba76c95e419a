(* The tables that the addon is compiled with are the ones that the routines' theorems assume. *)

needs "proofs/curve/table-words.ml";;

prioritize_int();;

let base_comb_words = define_words "base_comb_words" (compiled_words "base_comb.c");;
let base_table_words = define_words "base_table_words" (compiled_words "base_table.c");;

let BASE_COMB_CORRECT =
  let entries, two_to_255 =
    odd_multiples known_half_base { rows = 51; column_bits = 4; step = 5 } in
  let offset = add_multiples two_to_255 (negate_multiple known_half_base) in
  prove
   (`!table. has_words table (&0) base_comb_words ==> holds_comb table`,
    REPEAT STRIP_TAC THEN REWRITE_TAC[holds_comb; comb_entry; comb_offset] THEN
    EVERY_ENTRY_TAC (HOLDS_ENTRIES base_comb_words (entries @ [offset])));;

let BASE_TABLE_CORRECT =
  let base = double_multiple known_half_base in
  let entries, _ = odd_multiples base { rows = 16; column_bits = 5; step = 16 } in
  prove
   (`!table. has_words table (&0) base_table_words ==> holds_base_table table`,
    REPEAT STRIP_TAC THEN REWRITE_TAC[holds_base_table; GSYM HALF_MULTIPLE_DOUBLE] THEN
    EVERY_ENTRY_TAC (HOLDS_ENTRIES base_table_words entries));;

(* So the theorems that assume a comb are not vacuous. *)
let COMB_EXISTS = prove
 (`?table. (!i. &0 <= table i /\ table i < &2 pow 64) /\ holds_comb table`,
  MESON_TAC[BASE_COMB_CORRECT; MATCH_MP (SPECL [`base_comb_words`; `&0`] HAS_WORDS_EXISTS)
                                       (WORDS_FIT base_comb_words)]);;
