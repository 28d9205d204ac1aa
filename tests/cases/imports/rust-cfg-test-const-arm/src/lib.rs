mod d;
mod a;
