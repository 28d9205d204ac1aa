using K;
namespace D;
class A { public record Audit(int N); [Audit] void M(){} }
