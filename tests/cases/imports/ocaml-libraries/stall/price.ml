module type S = sig val pence : int end

module Double (Jar : S) = struct
  let pence = 2 * Jar.pence
end

let pence = Hive.Wax.grams
