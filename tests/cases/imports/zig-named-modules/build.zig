const std = @import("std");

pub fn build(b: *std.Build) void {
    const gears = b.createModule(.{ .root_source_file = b.path("src/gears/root.zig") });
    const clock = b.addExecutable(.{ .name = "clock", .root_module = b.createModule(.{
        .root_source_file = b.path("src/main.zig"),
        .imports = &.{.{ .name = "gears", .module = gears }},
    }) });
    if (b.lazyDependency("bells", .{})) |bells| {
        clock.root_module.addImport("chime", bells.module("bell"));
    }
}
