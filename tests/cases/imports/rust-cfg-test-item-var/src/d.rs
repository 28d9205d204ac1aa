macro_rules! two { ($i:item) => {
  #[cfg(test)] $i
  pub fn real(){ crate::b::f() }
} }
two!(fn x(){});
