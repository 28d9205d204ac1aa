package post.scale;

public class Scale {
    public static int grams() { return 1; }
}
