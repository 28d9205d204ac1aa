macro_rules! items { ($n:ident, $($i:item)*) => { $($i)* } }
items!{ x,
 #[cfg(test)] fn t(){}
 pub fn p(){ crate::a::f() }
}
macro_rules! two { ($v:vis $n:ident) => { #[cfg(test)] $v fn $n(){}
  $v fn real(_: $crate::b::S){} } }
two!(pub z);
