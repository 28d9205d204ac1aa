pub fn net() {}
