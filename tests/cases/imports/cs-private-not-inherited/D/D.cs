using K;
namespace D;
class A : B.Base, B.I { int M()=>Glaze.N; }
