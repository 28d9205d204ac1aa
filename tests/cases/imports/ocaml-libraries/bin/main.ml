open Hive

module Dear = Price.Double (Price)

let _ = Queen.eggs
let _ = let module Jar = Dear in Jar.pence
let _ = Jar.(grams + 1)
