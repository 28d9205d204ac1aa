package bakery
package dough

enum Dough(val flour: Grams):
  case Rye extends Dough(500)
