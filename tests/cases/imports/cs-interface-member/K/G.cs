namespace K; public static class Glaze { public static int N; }
