test {
    _ = @import(
        "cog.zig",
    );
}
