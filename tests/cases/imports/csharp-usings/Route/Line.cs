namespace Post.Route;

public class Line
{
    public enum Stop { First }
}
