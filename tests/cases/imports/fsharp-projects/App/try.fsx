#load "../Core/Model/Apple.fs"
      "../Core/Model/Crate.fs"

open Orchard.Model

printfn "%A" { Apples = [ Sweet ]; Row = 1 }
