"""The standard library of each language."""

import pytest
from scanning import scanner_of

from archline.checker.languages.registry import LANGUAGES
from archline.checker.languages.standard import is_standard_in, is_standard_name

# Names that are standard, and names that are not.
NAMES = {
    "python": ("os.path __future__ __main__ distutils annotationlib", "requests oss fs"),
    "typescript": ("fs fs/promises node:test bun bun:sqlite", "test react punycode/ fs-extra"),
    "go": ("fmt net/http", "golang.org/x/net shop/cart"),
    "rust": ("std::fs core alloc::vec proc_macro test::Bencher", "serde stdx::a"),
    "java": (
        "java.util.* java.base javax.swing.JFrame javax.xml.parsers.A jdk.jfr.A org.w3c.dom.Node",
        "javax.inject.Inject javax.xml.bind.A javax.annotation.Nullable jakarta.a.B javafx.a.B",
    ),
    "csharp": ("System System.IO", "Systems Microsoft.Extensions.Logging"),
    "c": ("stdio.h cstdio vector sys/socket.h std", "zlib.h QString windows.h linux/fs.h"),
}


@pytest.mark.parametrize("language", NAMES)
def test_standard_names(language):
    assert language in LANGUAGES
    standard, others = NAMES[language]
    for name in standard.split():
        assert is_standard_in(language, name), name
        assert is_standard_name(name, LANGUAGES)
    for name in others.split():
        assert not is_standard_in(language, name), name


def test_a_name_of_no_standard_library():
    assert not is_standard_name("sqlalchemy", LANGUAGES)
    assert not is_standard_name("fs", ["python", "go"])


def test_an_import_is_judged_by_its_own_language():
    files = {"a.py": b"import json, fs, b", "b.py": b"", "a.js": b'import "json"; import "fs"'}
    scanner = scanner_of(files)
    standard = filter(scanner.is_standard, scanner.scan(files).imports)
    assert [(found.source, found.target) for found in standard] == [
        ("a.py", "json"),
        ("a.js", "fs"),
    ]
