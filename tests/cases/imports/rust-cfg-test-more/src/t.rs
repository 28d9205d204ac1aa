pub struct S; pub fn f(){} pub trait T{}
