package bakery.dough

given Ordering[Dough] = Ordering.by(_.flour)
