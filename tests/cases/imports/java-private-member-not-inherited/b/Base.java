package b; public class Base { static class Entry{} }
