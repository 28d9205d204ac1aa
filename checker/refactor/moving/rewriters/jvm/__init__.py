"""What the rewriters of Java and Kotlin share. Each language's files may use the other's."""
