package ferry.desk
// Fares are sold here 🎫
import java.time.LocalDate
import ferry.fares.Fare
import ferry.text.padded
import ferry.berths.Berth as Slot

// import ferry.crew.Roster
class Desk {
    val hint = "import ferry.crew.Roster"
    fun sell(fare: Fare, slot: Slot) = padded("${fare.pence} ${slot.number} ${LocalDate.MIN}")
    fun tide() = ferry.tides.Tide.HIGH
}
