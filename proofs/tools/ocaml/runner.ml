(* A checkpoint is a process that has loaded some theories and listens on a Unix socket. It runs
   each request in a fork of itself, and ends once its socket is deleted or it has long been idle.

   A request is lines of tab-separated fields, then an empty line:
     env NAME VALUE   sets an environment variable
     load FILE        loads a compiled unit, waiting for the compiler if need be
     serve SOCKET     leaves the result behind as a new checkpoint
   The answer is the fork's output, then "@@ PASSED" or "@@ FAILED" as its last line. *)

let idle_seconds = 3.0 *. 3600.0

(* Extensionality, choice and infinity. HOL Light's core states them before any file of ours. *)
let standard_axioms = 3

(* Not zero, so that a proof that ends the process early does not pass. *)
let finished = 77

let rec read_request channel =
  match input_line channel with
  | "" -> []
  | line -> String.split_on_char '\t' line :: read_request channel

let readable descriptor seconds =
  match Unix.select [ descriptor ] [] [] seconds with [], _, _ -> false | _ -> true

let load file =
  while not (Sys.file_exists file) do
    Unix.sleepf 0.05
  done;
  (try Dynlink.loadfile file with
  | Dynlink.Error (Dynlink.Library's_module_initializers_failed cause) -> raise cause
  | Dynlink.Error error -> failwith (Dynlink.error_message error));
  Progress.enter ""

let check_axioms () =
  let count = List.length (Fusion.axioms ()) in
  if count <> standard_axioms then
    failwith (Printf.sprintf "%d axioms in place of HOL Light's %d" count standard_axioms)

let redirect_output descriptor =
  List.iter (Unix.dup2 descriptor) [ Unix.stdout; Unix.stderr ];
  Unix.close descriptor

let describe = function Failure message -> message | other -> Printexc.to_string other

(* Returns once the socket accepts connections. *)
let rec start_checkpoint path =
  let listener = Unix.socket PF_UNIX SOCK_STREAM 0 in
  Unix.bind listener (ADDR_UNIX path);
  Unix.listen listener 16;
  let socket_identity () = try Some (Unix.stat path).st_ino with Unix.Unix_error _ -> None in
  let identity = socket_identity () in
  Format.print_flush ();
  flush_all ();
  if Unix.fork () = 0 then begin
    ignore (Unix.setsid ());
    redirect_output (Unix.openfile "/dev/null" [ O_WRONLY ] 0);
    Sys.set_signal Sys.sigchld Signal_ignore;
    Gc.compact ();
    let last_used = ref (Unix.time ()) in
    while socket_identity () = identity do
      if readable listener 1.0 then begin
        let client, _ = Unix.accept listener in
        last_used := Unix.time ();
        if Unix.fork () = 0 then begin
          Unix.close listener;
          (try supervise client with _ -> ());
          Unix._exit 0
        end;
        Unix.close client
      end
      else if Unix.time () -. !last_used > idle_seconds then Unix.unlink path
    done;
    Unix._exit 0
  end

and perform = function
  | [] -> check_axioms ()
  | [ [ "serve"; path ] ] -> start_checkpoint path
  | [ "env"; name; value ] :: rest -> Unix.putenv name value; perform rest
  | [ "load"; file ] :: rest -> load file; perform rest
  | _ -> failwith "malformed request"

(* Gives the verdict from outside the process that runs the proofs. Hanging up ends that process. *)
and supervise client =
  Sys.set_signal Sys.sigchld Signal_default;
  let request = read_request (Unix.in_channel_of_descr client) in
  match Unix.fork () with
  | 0 ->
      redirect_output client;
      (try perform request with error ->
         let place = if !Progress.current = "" then "" else " in " ^ !Progress.current in
         Progress.note (Printf.sprintf "error%s: %s" place (describe error));
         Unix._exit 1);
      Format.print_flush ();
      flush_all ();
      Unix._exit finished
  | worker ->
      let rec wait () =
        match Unix.waitpid [ WNOHANG ] worker with
        | 0, _ ->
            if readable client 0.05 then Unix.kill worker Sys.sigkill;
            wait ()
        | _, status -> status
      in
      let verdict = if wait () = WEXITED finished then "\n@@ PASSED\n" else "\n@@ FAILED\n" in
      ignore (Unix.write_substring client verdict 0 (String.length verdict))

let () = start_checkpoint Sys.argv.(1)
