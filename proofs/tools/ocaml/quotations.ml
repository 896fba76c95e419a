(* A camlp5 plug-in that gives the compiler HOL Light's backquotes and its rule for capitals. *)

let expand _ text =
  let length = String.length text in
  if length = 0 then failwith "Empty quotation"
  else if text.[0] = ':' then Printf.sprintf "parse_type %S" (String.sub text 1 (length - 1))
  else if text.[length - 1] = ':' then Printf.sprintf "%S" (String.sub text 0 (length - 1))
  else Printf.sprintf "parse_term %S" text

let () =
  Quotation.add "tot" (Quotation.ExStr expand);
  Pa_j.jrh_lexer := true
