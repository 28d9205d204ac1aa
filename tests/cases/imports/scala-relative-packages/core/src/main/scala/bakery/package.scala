package object bakery {
  type Grams = Int
}
