(* Stands in for HOL Light's system.ml, which only works in the toplevel. *)

include Num

let pp_print_num formatter n = Format.pp_print_string formatter (string_of_num n)
let print_num = pp_print_num Format.std_formatter

(* The tools read these lines and load the files in order. *)
let needs (_ : string) = ()
