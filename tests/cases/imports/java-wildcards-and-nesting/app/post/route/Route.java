package post.route;

public class Route {
    public enum Stop { FIRST }
}
