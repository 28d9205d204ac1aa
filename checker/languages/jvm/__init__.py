"""What Java, Kotlin and Scala share: their builds, and one index of the names that they declare."""
