package ferry.tides

expect class Clock() {
    fun hour(): Int
}
