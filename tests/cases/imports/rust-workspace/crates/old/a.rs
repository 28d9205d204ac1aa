use b::B;
use base::price;
