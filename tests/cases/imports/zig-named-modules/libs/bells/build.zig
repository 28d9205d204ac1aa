pub fn build(b: *@import("std").Build) void {
    _ = b.addModule("bell", .{ .root_source_file = b.path("bell.zig") });
}
