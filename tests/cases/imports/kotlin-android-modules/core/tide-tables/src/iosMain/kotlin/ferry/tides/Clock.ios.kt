package ferry.tides

actual class Clock { actual fun hour() = 7 }
