"""What the `dune` files of a repository say of each folder."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from posixpath import dirname

from archline.checker.files.paths import joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.ocaml.sexps import (
    Sexp,
    atoms_in,
    field_in,
    head_of,
    lists_in,
    parse_sexps,
)
from archline.checker.languages.support.manifest_reader import ManifestReader
from archline.checker.languages.support.places import Manifests

_PROGRAMS = ("executable", "executables", "test", "tests", "melange.emit")
_NAME_A_NEW_MODULE = (
    *("merge_into", "module", "root_module", "generated_entry_point", "generated_types"),
    *("ocamllex", "ocamlyacc"),
)
_MAY_ADD_MODULES = ("pps", "staged_pps", "melange", "melange.emit", "ctypes", "-I", "-open")
_SOURCE_FILE = re.compile(r"(?:.*[/:])?(\w++)\.ml[ily]?")
_MOST_INCLUDES = 1000  # by one `dune` file and all that it includes


@dataclass(eq=False)
class Stanza:
    """A library, or some programs."""

    folder: str
    name: str  # of a library, and otherwise ""
    public_name: str
    is_wrapped: bool
    modules: list[Sexp]  # in dune's language of ordered sets
    libraries: list[str]
    implements: list[str]
    opens: list[str]  # by the flag `-open`
    sees_more: bool  # it may see modules that neither its folders nor its libraries have

    def chosen_from(self, standard: Collection[str]) -> set[str]:
        """The names of its modules, given all that are in its folders."""
        return _ordered_set(self.modules, standard)


@dataclass
class Folder:
    stanzas: list[Stanza] = field(default_factory=list)
    subfolders: str | None = None  # the mode of `include_subdirs`
    generated: set[str] = field(default_factory=set)  # the names of modules that rules write
    copied_in: list[str] = field(default_factory=list)  # globs
    copied_as: dict[str, str] = field(default_factory=dict)  # a path, by its module's name here
    is_understood: bool = True


def module_name(file_name: str) -> str:
    """`Foo` for `foo.ml`, and for `foo.cppo.ml`, of which a rule makes `foo.ml`."""
    stem = file_name.partition(".")[0]
    return stem[:1].upper() + stem[1:]


def read_folders(codebase: AnyCodebase, reader: ManifestReader) -> dict[str, Folder]:
    folders: dict[str, Folder] = {}
    for path in Manifests(codebase, "/dune", "/dune-file").paths:
        sexps = reader.read(path, parse_sexps)
        folders.setdefault(dirname(path), Folder())
        waiting = [(dirname(path), sexp) for sexp in sexps or ()]
        included: set[tuple[str, str]] = set()  # each file, with the folder that it describes
        for place, sexp in waiting:
            folder = folders.setdefault(place, Folder())
            argument = joined(place, "".join(atoms_in(sexp)[1:2]))
            if head_of(sexp) == "subdir":
                waiting += [(argument, inner) for inner in sexp[2:]]
            elif head_of(sexp) in ("include", "dynamic_include"):
                if (argument, place) in included:
                    continue
                if not codebase.tree.has(argument):
                    folder.is_understood = False
                elif len(included) == _MOST_INCLUDES:
                    folder.is_understood = False
                    cause = f"it includes more than {_MOST_INCLUDES:,} files"
                    codebase.report_unreadable(path, 1, cause)
                else:
                    included.add((argument, place))
                    waiting += [(place, each) for each in reader.read(argument, parse_sexps) or ()]
            elif isinstance(sexp, list):
                _read_stanza(place, folder, sexp)
    return folders


def _read_stanza(place: str, folder: Folder, sexp: list[Sexp]) -> None:
    kind = head_of(sexp)
    if kind == "library" or kind in _PROGRAMS:
        folder.stanzas.append(_buildable(place, sexp))
    elif kind == "include_subdirs":
        folder.subfolders = "qualified" if "qualified" in atoms_in(sexp) else atoms_in(sexp)[-1]
    elif kind in ("copy_files", "copy_files#"):
        globs = atoms_in(field_in(sexp, "files") or sexp[1:2])
        for glob in globs[:1]:
            folder.copied_in += [joined(place, each) for each in _without_braces(glob)]
        folder.is_understood = folder.is_understood and "%{" not in "".join(globs)

    for inner in lists_in(sexp):
        atoms = [item for item in inner if isinstance(item, str)]
        head = head_of(inner)
        if head in _NAME_A_NEW_MODULE:
            folder.generated.update(map(module_name, atoms[1:]))
        elif kind == "rule" or head == "select":
            files = filter(None, map(_SOURCE_FILE.fullmatch, atoms))
            folder.generated.update(module_name(file[1]) for file in files if "/" not in file[0])
        if head in ("copy", "copy#") and len(atoms) == 3 and atoms[2].endswith(".ml"):
            source = atoms[1].removeprefix("%{dep:").removesuffix("}")
            folder.copied_as[module_name(atoms[2])] = joined(place, source)


def _buildable(folder: str, sexp: list[Sexp]) -> Stanza:
    def atoms(name: str) -> list[str]:
        return atoms_in(field_in(sexp, name))

    name = ""
    public_name = ""
    if head_of(sexp) == "library":
        public_name = "".join(atoms("public_name"))
        name = "".join(atoms("name")) or public_name
    flags = " ".join(atoms("flags") + atoms("ocamlc_flags"))
    modules = field_in(sexp, "modules")
    return Stanza(
        folder=folder,
        name=name,
        public_name=public_name,
        is_wrapped=atoms("wrapped") != ["false"],
        modules=[":standard"] if modules is None else modules,
        libraries=[each for each in atoms("libraries") if _is_library_name(each)],
        implements=atoms("implements"),
        opens=re.findall(r"-open[ =]([\w.]+)", flags),
        sees_more=any(atom in _MAY_ADD_MODULES for atom in atoms_in(sexp)) or ":include" in flags,
    )


def _is_library_name(atom: str) -> bool:
    """The others are parts of `(re_export a)` and `(select b.ml from (c -> b.c.ml))`."""
    is_word = atom in ("re_export", "select", "from", "->")
    return not (is_word or atom.startswith("!") or atom.endswith((".ml", ".mli")))


def _ordered_set(sexp: Sexp, standard: Collection[str]) -> set[str]:
    """A part that is computed at build time counts as all the modules."""
    if head_of(sexp) == ":include" or sexp == ":standard" or sexp[:2] == "%{":
        return set(standard)
    if isinstance(sexp, str):
        return {module_name(sexp)}
    names: set[str] = set()
    is_taken_away = False
    for item in sexp:
        if item == "\\":
            is_taken_away = True
        elif is_taken_away:
            names -= _ordered_set(item, ())
        else:
            names |= _ordered_set(item, standard)
    return names


def _without_braces(glob: str) -> list[str]:
    """`*.ml` and `*.mli` for `*.{ml,mli}`."""
    found = re.fullmatch(r"([^{}]*+)\{([^{}]*+)\}(.*)", glob)
    if found is None:
        return [glob]
    return [found[1] + choice + found[3] for choice in found[2].split(",")]
