from samples import Sample

SAMPLE = Sample(
    files={
        "src/kiln.zig": "pub const heat = 1;\n",
        "build.zig": '_ = b.addModule("pot", .{ .root_source_file = b.path("src/pot.zig") });',
        "build.zig.zon": '.{ .dependencies = .{ .@"a-b" = .{ .path = "ab" } } }',
    },
    importer="src/pot.zig",
    statement='const kiln = @import("kiln.zig");',
    target="src/kiln.zig",
    comment="//",
    hiding=["// @IMPORT@", "/// @IMPORT@", "//! @IMPORT@", "const a =\n    \\\\@IMPORT@\n;"],
    traps=[
        "const a = '\"';",
        "const a = '\\'';",
        "const a = '\\u{1f525}';",
        'const a = "//\\\\";',
        'const @"a (" = 1;',
        "const a =\n    \\\\ \" ' (\n;",
    ],
    broken=['const a = "never closed;', "fn a() void {"],
    missing='const gone = @import("gone.zig");',
    standard='const std = @import("std");',
    outside='const clap = @import("clap");',
)
