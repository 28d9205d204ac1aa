fn main() {
    shop_app::run();
}
