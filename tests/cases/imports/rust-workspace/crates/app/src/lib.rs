pub use legacy::b::B;
pub fn run() {
    ::shop_core::price::net();
}
