using K;
namespace D;
class A : System.Exception { int M()=>Glaze.N; }
