pub fn f(x:u8){ match x {
#[cfg(test)] 1 => const { }
_ => crate::a::f(), } }
