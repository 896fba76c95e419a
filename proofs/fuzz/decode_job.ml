(* Given bytes, answers "stuck", or the instruction's length and the registers that its addresses
   depend on. Those are only a hint, for choosing a state in which the CPU will not fault. *)

needs "proofs/fuzz/lines.ml";;

let rec address_registers action =
  let registers_in tm =
    map (dest_small_numeral o rand)
        (find_terms (fun t -> is_comb t && name_of(rator t) = "r") tm) in
  match strip_comb action with
    Const("goto",_),[target] -> registers_in target
  | Const("load",_),[_; address; Abs(_,rest)] | Const("store",_),[_; address; _; rest] ->
      union (registers_in address) (address_registers rest)
  | _,arguments -> address_registers(last arguments);;

answer_each_line (fun question ->
  let bytes = bytes_of_hex(hd question) in
  match decode_instruction (fuzzed_semantics()) (Array.get bytes) with
    count,th ->
      String.concat " " (map string_of_int (count :: address_registers(rand(rand(concl th)))))
  | exception Failure reason when String.starts_with ~prefix:"decode_instruction: stuck" reason ->
      "stuck");;
