namespace Post.Scales;

public class Scale
{
    public static int Grams() => 1;
}
