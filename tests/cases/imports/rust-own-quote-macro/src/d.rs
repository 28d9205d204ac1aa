macro_rules! quote { ($e:expr) => { format!("'{}'", $e) } }
pub fn f()->String{ quote!(crate::k::price()) }
