pub const note = 440;
