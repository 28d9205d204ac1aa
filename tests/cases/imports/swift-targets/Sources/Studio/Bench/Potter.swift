import Foundation // 🔥 窯
import Glaze
import struct Clay.Lump

// import Ledger
struct Potter {
    let hint = "import Ledger"
    let started = Date()
    let finish = Coat(on: Lump())
    let oven = Oven()
}
