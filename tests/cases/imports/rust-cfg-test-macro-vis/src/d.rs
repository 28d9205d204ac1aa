macro_rules! two { ($v:vis) => {
  #[cfg(test)] $v fn fake(){}
  $v fn real(){ crate::b::f() }
} }
two!(pub);
