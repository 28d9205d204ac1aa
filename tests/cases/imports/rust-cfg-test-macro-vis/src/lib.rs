mod d;
mod b;
