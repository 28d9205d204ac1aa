const { createRequire } = await import("node:module");
let r; r = createRequire(import.meta.url);
r("../k/a.cjs");
const q = typeof require === "undefined" ? createRequire(import.meta.url) : require;
q("../k/b.cjs");
const z = process.getBuiltinModule("module").createRequire(import.meta.filename);
z.resolve("../k/c.cjs");
