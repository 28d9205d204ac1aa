mod noop;
#[cfg(not(feature = "kiln"))] use noop as kiln;
pub fn c(){ kiln::f(); }
