#[cfg(not(feature = "kiln"))]
mod kiln { pub fn f(){} }
pub fn c(){ kiln::f(); }
