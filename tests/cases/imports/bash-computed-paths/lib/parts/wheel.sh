turn() { :; }
