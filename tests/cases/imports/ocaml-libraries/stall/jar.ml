(* A jar 🍯, and a string in a comment: "*) Hive.Queen" *)
open Hive.Comb

let label = {|Hive.Queen.eggs|}
let grams = Wax.grams
