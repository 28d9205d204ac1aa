pub const teeth = 12;
