namespace Post
{
    namespace Rates
    {
        public class Stamp { }
    }
}
