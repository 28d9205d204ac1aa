namespace Z; public class Exception { public int Glaze; }
