namespace B; public class Base { int Glaze; } public interface I { int Glaze => 1; }
