{ open Queen }
rule step = parse
  | '{' { Wax Comb.cells }
  | _ { Comb }
