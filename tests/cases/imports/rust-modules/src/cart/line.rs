use super::super::store::*;
fn f() {
    rows::count();
}
