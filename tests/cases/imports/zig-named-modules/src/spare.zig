pub const springs = 2;
