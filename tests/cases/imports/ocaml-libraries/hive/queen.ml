type t = Comb | Wax of int

let eggs = Wax Comb.cells
