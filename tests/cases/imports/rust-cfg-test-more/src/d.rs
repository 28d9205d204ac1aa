struct A(#[cfg(test)] pub fn(u8)->u8,
 crate::a::S);
fn f(#[cfg(test)] x: impl Fn(), 
 y: crate::b::S){}
fn g<#[cfg(test)] T>(
 y: crate::c::S){}
fn h(){ #[cfg(test)] println!{"x"}
 crate::e::f();
 let _ = |#[cfg(test)] a: u8|
   crate::g::f(); }
#[cfg(all(test, unix))] impl<A,B> crate::t::T for (A,B) where A: Copy, B: crate::t::T {}
#[cfg_attr(test, derive(Debug))] struct Z;
