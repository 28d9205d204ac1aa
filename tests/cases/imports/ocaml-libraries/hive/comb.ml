module Wax = struct
  let grams = 2
end

let cells = 6
