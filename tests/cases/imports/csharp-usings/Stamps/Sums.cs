namespace Post.Rates;

public static class Sums
{
    public static int Doubled(this int n) => 2 * n;
}
