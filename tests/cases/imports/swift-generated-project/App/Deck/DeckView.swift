// ⛴️🌊 The timetable.
import SwiftUI
import Sea

struct DeckView<Ticket>: View {
    enum Mode { case day, night }
    let ticket: Ticket
    let mode: Mode
    let tide: Tide

    var body: some View {
        Text("\(Crossing.next.label) by Harbour")
            .portholeFrame()
    }
}
