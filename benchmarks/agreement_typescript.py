"""Compares `archline scan` with the TypeScript compiler and with dependency-cruiser.

    python benchmarks/agreement_typescript.py TOOLS FOLDER... [--cruiser]

TOOLS is where `npm install typescript@5 dependency-cruiser@17` was run. Each FOLDER is copied and
scanned as a repository of its own. The exit status is 1 if anything differs.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

_CODE = ("ts", "js", "tsx", "jsx")  # the compiler knows no components, styles or images

# The compiler's parser lists the module names, and its resolver follows them.
_COMPILER = """
const ts = require(process.argv[1]), path = require("path"), fs = require("fs");
const links = [], broken = [], projects = new Map();
const host = {...ts.sys, onUnRecoverableConfigFileDiagnostic() {}};
function project(config) {
  if (!projects.has(config))
    projects.set(config, ts.getParsedCommandLineOfConfigFile(config, {}, host));
  return projects.get(config);
}
function optionsFor(file) {
  const find = (name) => ts.findConfigFile(path.dirname(file), ts.sys.fileExists, name);
  const config = find("tsconfig.json") ?? find("jsconfig.json");
  const nearest = config && project(config);
  const family = (nearest?.projectReferences ?? []).map(ts.resolveProjectReferencePath);
  const owner = family.map(project).find((found) => found?.fileNames.includes(file)) ?? nearest;
  return {module: ts.ModuleKind.Preserve, resolveJsonModule: true, ...owner?.options};
}
function nameIn(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node) || ts.isJSDocImportTag(node))
    return node.moduleSpecifier;
  if (ts.isExternalModuleReference(node)) return node.expression;
  if (ts.isImportTypeNode(node)) return node.argument.literal;
  if (ts.isModuleDeclaration(node) && node.name.text.startsWith(".")) return node.name;
  if (ts.isCallExpression(node) && ["import", "require"].includes(node.expression.getText()))
    return node.arguments[0];
}
for (const from of JSON.parse(fs.readFileSync(0, "utf8"))) {
  const file = path.resolve(from), options = optionsFor(file);
  const source = ts.createSourceFile(file, ts.sys.readFile(file), ts.ScriptTarget.Latest, true);
  const link = (to, position) => to && fs.existsSync(to) && links.push(
    [from, path.relative(".", to), source.getLineAndCharacterOfPosition(position).line + 1]);
  if (source.parseDiagnostics.length) broken.push(from);
  for (const {fileName, pos} of source.referencedFiles)
    link(ts.resolveTripleslashReference(fileName, file), pos);
  for (const {fileName, pos} of source.typeReferenceDirectives) {
    const found = ts.resolveTypeReferenceDirective(fileName, file, options, ts.sys);
    link(found.resolvedTypeReferenceDirective?.resolvedFileName, pos);
  }
  (function visit(node) {
    const name = nameIn(node);
    if (name && ts.isStringLiteralLike(name)) {
      const mode = ts.getModeForUsageLocation(source, name, options);
      const found = ts.resolveModuleName(
        name.text, file, options, ts.sys, undefined, undefined, mode);
      link(found.resolvedModule?.resolvedFileName, node.getStart());
    }
    if (/jsx?$/.test(from)) node.jsDoc?.forEach(visit);
    ts.forEachChild(node, visit);
  })(source);
}
console.log(JSON.stringify({links, broken}));
"""


def output_of(command: list, folder: Path, given: str = "") -> dict:
    done = subprocess.run(
        command, cwd=folder, input=given, stdout=subprocess.PIPE, text=True, check=True
    )
    return json.loads(done.stdout)


def agree(peer: str, ours: set, theirs: set) -> bool:
    print(f"  {peer}: {len(ours & theirs)} shared, {len(ours ^ theirs)} different")
    for found in sorted(ours - theirs):
        print("    only archline:", *found)
    for found in sorted(theirs - ours):
        print(f"    only {peer}:", *found)
    return ours == theirs


def link_workspaces(folder: Path) -> None:
    """What an install would do, so that the compiler finds the repository's own packages."""
    for manifest in list(folder.glob("*/*/package.json")):
        name = json.loads(manifest.read_bytes()).get("name")
        if name:
            link = folder / "node_modules" / name
            link.parent.mkdir(parents=True, exist_ok=True)
            if not link.exists():
                link.symlink_to(manifest.parent)


def cruised_pairs(folder: Path, modules: Path) -> set[tuple[str, str]]:
    """Each importer and imported file that dependency-cruiser finds."""
    flags = ["--no-config", "--ts-pre-compilation-deps", "--output-type", "json", "."]
    pairs = set()
    for module in output_of([modules / ".bin" / "depcruise", *flags], folder)["modules"]:
        for found in module["dependencies"]:
            if not found["couldNotResolve"] and not found["coreModule"]:
                pairs.add((module["source"], found["resolved"]))
    return pairs


def compare(folder: Path, modules: Path, with_cruiser: bool) -> bool:
    subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
    command = [sys.executable, "-P", "-m", "archline", "scan", "--no-cache", "--format", "json"]
    scan = output_of(command, folder)
    files = [path for path in scan["zones"] if path.endswith(_CODE)]
    ours = set()
    for found in scan["imports"]:
        if found["from"].endswith(_CODE) and found["to"].endswith((*_CODE, ".json")):
            ours.add((found["from"], found["to"], found["line"]))
    link_workspaces(folder)
    compiler = output_of(
        ["node", "-e", _COMPILER, modules / "typescript"], folder, json.dumps(files)
    )
    unreadable = {found["file"] for found in scan["unreadable"]}
    false_alarms = sorted(unreadable.intersection(files).difference(compiler["broken"]))
    print(f"  {len(files)} files, {len(scan['unresolved'])} unresolved imports")
    print(f"  {len(false_alarms)} false syntax errors", *false_alarms)
    same = agree("tsc", ours, set(map(tuple, compiler["links"])))
    if with_cruiser:
        pairs = {(source, target) for source, target, _ in ours}
        same &= agree("dependency-cruiser", pairs, cruised_pairs(folder, modules))
    return same


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--cruiser", action="store_true")
    arguments = parser.parse_args()
    same = True
    for folder in arguments.folders:
        print(folder, flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            copy = shutil.copytree(folder, Path(scratch).resolve() / "copy", symlinks=True)
            same &= compare(copy, arguments.tools.resolve() / "node_modules", arguments.cruiser)
    return 0 if same else 1


if __name__ == "__main__":
    sys.exit(main())
