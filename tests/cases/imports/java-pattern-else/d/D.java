package d;
class D { int a(Object o){ if (o instanceof String kiln) { return 1; } else {
 return kiln.S.n(); } } }
