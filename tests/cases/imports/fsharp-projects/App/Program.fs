module Program

open Orchard
open Orchard.Model

module P = Orchard.Press

(* (*) open Orchard.Late *)
let full = { Apples = [ Sweet ]; Row = List.second [ 1; 2 ] }
let result: Result<int, string> = Ok((id >=> id) (P.litres full))
let label = $"Weather.Frost costs {Prices.pence}"
