namespace Post.Route;

public static class Limits
{
    public const int Heaviest = 2000;
}
