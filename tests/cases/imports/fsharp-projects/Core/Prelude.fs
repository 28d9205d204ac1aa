[<AutoOpen>]
module Orchard.Prelude

let twice = (*) 2
let (>=>) f g = f >> g
