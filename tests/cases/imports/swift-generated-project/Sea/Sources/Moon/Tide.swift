public struct Tide {}
