pub fn price()->u8{1}
