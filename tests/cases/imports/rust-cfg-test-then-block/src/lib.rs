mod d;
mod a;
mod b;
