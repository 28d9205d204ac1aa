package bakery.oven

object Oven
