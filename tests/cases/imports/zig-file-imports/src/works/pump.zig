// 🔥
pub const rate: u32 = 5 * @import("../units.zig").gallon;
