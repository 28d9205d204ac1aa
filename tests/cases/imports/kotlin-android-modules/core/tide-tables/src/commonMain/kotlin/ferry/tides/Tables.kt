@file:JvmName("Tides")

package ferry.tides

fun heightAt(clock: Clock) = clock.hour() % 6
