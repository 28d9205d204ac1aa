module Orchard.Press

// The press 🍎
open Orchard.Model

let litres (crate: Crate) =
    let twice = List.length crate.Apples
    twice + max 1 2
