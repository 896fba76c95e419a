(* Which top-level phrase is running, so that a failure or a slow proof can be named. *)

let slow_seconds = 2.0
let current = ref ""
let started = ref 0.0

let note text =
  Format.print_flush ();
  Printf.printf "\n@@ %s\n%!" text

(* The empty name marks the end of a file. *)
let enter phrase =
  let now = Sys.time () in
  if !current <> "" && now -. !started >= slow_seconds then
    note (Printf.sprintf "%6.1f s  %s" (now -. !started) !current);
  current := phrase;
  started := now
