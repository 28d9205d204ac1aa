mod d;
mod a;
mod b;
mod c;
mod e;
mod g;
mod t;
