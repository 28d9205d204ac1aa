package z; public class Thread { public static class Entry{} }
