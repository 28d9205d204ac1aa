package bakery.oven

object Oven:
  val heat = 230
