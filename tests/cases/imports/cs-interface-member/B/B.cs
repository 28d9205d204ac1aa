namespace B; public interface I { int Glaze {get;} }
