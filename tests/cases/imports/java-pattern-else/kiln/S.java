package kiln; public class S { public static int n(){return 1;} }
