package d;
class D { int a(Object o){ return o instanceof String kiln ? kiln.length() :
 kiln.S.n(); } }
