package bakery
package shop

// Fresh each morning 🥖
import dough.{
  Dough => Recipe,
  given
}
import oven.{Tray => _, *}

class Shop(recipes: List[Recipe], tray: Tray):
  def sign = s"${recipes.min} at ${Oven.heat}"
  def weight: Grams = 800
