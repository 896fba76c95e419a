(* Feasibility of linear constraints over the rationals, by the simplex method with bounded
   variables and Bland's rule. It proves nothing: its answer is a certificate to be checked. *)

needs "proofs/engine/polynomial.ml";;

type side = Lower | Upper;;

type outcome =
    Feasible of num array
    (* These multiples of (x - lower bound) and (upper bound - x) add up to a negative constant. *)
  | Infeasible of (int * side * num) list;;

(* Each variable has bounds. Those with a row are that combination of those without. *)
let simplex (bounds:(num * num) array) (definitions:num Int_map.t option array) =
  let rows = Array.copy definitions in
  let value = Array.map (fun (lo, hi) -> max_num lo (min_num hi zero)) bounds in
  let evaluate row = Int_map.fold (fun j c sum -> sum +/ c */ value.(j)) row zero in
  Array.iteri (fun i row -> match row with Some row -> value.(i) <- evaluate row | None -> ()) rows;
  let rec first_violated i =
    if i = Array.length rows then None else
    match rows.(i) with
      Some row when value.(i) </ fst bounds.(i) -> Some (i, row, Lower)
    | Some row when value.(i) >/ snd bounds.(i) -> Some (i, row, Upper)
    | _ -> first_violated (i + 1) in
  let add_scaled c = Int_map.merge (fun _ a b -> match a, b with
      _, None -> a
    | None, Some b -> Some (c */ b)
    | Some a, Some b -> let sum = a +/ c */ b in if sum =/ zero then None else Some sum) in
  let pivot i row j target =
    let c = Int_map.find j row in
    let change = (target -/ value.(i)) // c in
    let solved = Int_map.add i (one // c) (Int_map.map (fun a -> minus_num a // c) (Int_map.remove j row)) in
    rows.(i) <- None;
    value.(i) <- target;
    value.(j) <- value.(j) +/ change;
    Array.iteri (fun k other -> match other with
        Some other when Int_map.mem j other ->
          let a = Int_map.find j other in
          value.(k) <- value.(k) +/ a */ change;
          rows.(k) <- Some (add_scaled a (Int_map.remove j other) solved)
      | _ -> ()) rows;
    rows.(j) <- Some solved in
  let rec search () = match first_violated 0 with
      None -> Feasible value
    | Some (i, row, side) ->
        let towards c = if (c >/ zero) = (side = Lower) then Upper else Lower in
        let limit j side = if side = Upper then snd bounds.(j) else fst bounds.(j) in
        let terms = Int_map.bindings row in
        match List.find_opt (fun (j, c) -> value.(j) <>/ limit j (towards c)) terms with
          Some (j, _) -> pivot i row j (limit i side); search ()
        | None -> Infeasible ((i, side, one) :: map (fun (j, c) -> j, towards c, abs_num c) terms) in
  search ();;
