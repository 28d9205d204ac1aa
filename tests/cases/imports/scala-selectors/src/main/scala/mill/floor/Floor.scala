package mill.floor
// The sacks are weighed here 🌾
import scala.collection.mutable
import mill.grain.{Rye, Oat => Porridge}
import mill.power.Wheel._
import mill.scales.Scale

// import mill.grain.Spelt
class Floor {
  val hint = "import mill.grain.Spelt"
  val sacks = mutable.Buffer[Any](Rye(1), Porridge(2), turns, new Scale)
  def price: Int = mill.shop.Price.pence
}
