using K;
namespace D;
class A : B.I { int B.I.Glaze => Glaze.N; }
