extension Crossing {
    var label: String { "soon" }
}
