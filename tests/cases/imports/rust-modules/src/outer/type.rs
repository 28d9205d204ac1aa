pub struct Kind;
