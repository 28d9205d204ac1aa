mod d;
mod k;
