package ferry.tides

val phase = 0
