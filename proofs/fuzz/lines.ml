(* How the fuzzer's jobs talk to model.ts: one line of answer for each line of question. *)

needs "proofs/engine/decode.ml";;

let fuzzed_semantics () = mk_const(Sys.getenv "FAST25519_SEMANTICS",[]);;

let bytes_of_hex text =
  Array.init (String.length text / 2) (fun i -> int_of_string("0x" ^ String.sub text (2 * i) 2));;

(* A question is a list of words. *)
let answer_each_line (answer:string list -> string) =
  let questions = open_in(Sys.getenv "FAST25519_QUESTIONS") in
  let rec loop () =
    match try Some(input_line questions) with End_of_file -> None with
      None -> close_in questions
    | Some line ->
        let text = try answer (String.split_on_char ' ' line)
                   with Failure reason -> failwith(reason ^ ", on " ^ line) in
        print_endline("= " ^ text);
        loop () in
  loop ();;
