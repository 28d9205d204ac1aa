package ferry.tides

val Int.inFathoms get() = this / 2
