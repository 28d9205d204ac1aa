mod flags;
struct Tool;
fn main() {}
