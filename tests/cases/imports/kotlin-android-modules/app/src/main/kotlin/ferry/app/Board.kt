package ferry.app

// The board on the quay ⛴️ 🌊
import ferry.app.databinding.BoardBinding
import ferry.tides.*

class Board(private val binding: BoardBinding, private val phase: Int) {
    private val clock = Clock()

    fun line() = "$phase: ${heightAt(clock).inFathoms} ${R.string.fathoms}"

    fun footer(): Banner = Banner()
}
