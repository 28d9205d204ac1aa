package store; public class Db { public static int open(){return 1;} }
