package k; public class Entry { }
