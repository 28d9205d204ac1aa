package loom;

public class Shuttle {}
