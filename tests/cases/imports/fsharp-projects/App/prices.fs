module Prices

let pence = 40
