package post.route;

public class Limits {
    public static int HEAVIEST = 2000;
}
