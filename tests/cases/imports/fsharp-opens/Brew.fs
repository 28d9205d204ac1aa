module Brewery.Brew
// The brew 🍺
open System
open Brewery.Stock.Hops
open Brewery.Plant

// open Brewery.Stock.Sugar
let hint = "open Brewery.Stock.Sugar"
let kettle: Kettle = { Litres = Math.Max(grams, 50) }
let owed = Brewery.Tax.Duty.pence kettle.Litres
