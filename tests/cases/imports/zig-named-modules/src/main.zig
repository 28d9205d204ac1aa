// 🕰️
const gears = @import("gears");
const chime = @import("chime");
const faces: []const u8 = @import("faces.zon");
const help =
    \\const spare = @import("spare.zig");
;
