open Yarn
module S = Shuttle
(* The loom 🧶 *)
(* open Moth *)
let hint = "open Moth"

let () =
  let rows = Pattern.rows in
  Printf.printf "%d %s\n" (List.length [ metres; S.passes; rows ]) hint
