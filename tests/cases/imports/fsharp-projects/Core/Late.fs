[<AutoOpen>]
module Orchard.Late

let max a (_: int) : int = a
