module Orchard.Press

val litres: crate: Model.Crate -> int
