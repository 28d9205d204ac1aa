pub struct Beside;
