struct Crossing {
    static let next = Crossing()
}
