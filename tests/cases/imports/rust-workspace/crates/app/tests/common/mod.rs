use shop_app::B;
