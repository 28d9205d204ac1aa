namespace Post.Books;

public class Ledger { }
