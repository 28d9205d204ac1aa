pub mod line;
use crate::{
    outer::r#type::Kind,
    store::{self as db},
};
// use crate::moved;
const TEXT: &str = r#"use crate::moved; crate::moved::f()"#;
pub fn total(_: Kind) {
    db::rows::count();
    println!("{}", crate::wrapped::N);
}
#[cfg(test)]
mod tests {
    use crate::moved;
}
#[cfg(not(test))]
use super::outer::renamed::*;
