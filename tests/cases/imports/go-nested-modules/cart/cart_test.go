package cart_test

import _ "example.com/shop/v2/cart"
