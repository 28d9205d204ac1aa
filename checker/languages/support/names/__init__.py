"""Names that files declare, and how they are looked up, on the JVM and in .NET."""
