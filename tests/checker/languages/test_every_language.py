"""What holds for every language. A new one is covered by its folders in cases/imports."""

import sys

import pytest
from scanning import MemoryCache, place_of, scanner_of

from archline.checker.languages.parsed_files import support_for
from archline.checker.languages.registry import LANGUAGES, language_of
from archline.checker.languages.zones import ZONES
from support import CASES

FOLDERS = sorted(file.parent for file in CASES.glob("imports/*/expected.json"))
each_case = pytest.mark.parametrize("case", FOLDERS, ids=lambda folder: folder.name)
each_language = pytest.mark.parametrize("language", LANGUAGES)


def files_of(case):
    files = [file for file in case.rglob("*") if file.is_file()]
    return {file.relative_to(case).as_posix(): file.read_bytes() for file in files}


def results(files, cache=None):
    """The scan, and all that each file holds."""
    scanner = scanner_of(files, cache)
    holdings = {}
    for path in scanner.paths:
        parsed = scanner.parsed(path)
        holdings[path] = (list(parsed.imports), list(parsed.declarations), parsed.fault)
    return scanner.scan(scanner.paths), holdings


def utf8_sources(files):
    """The text of each source file that is UTF-8, with its own line ends."""
    texts = {}
    for path, data in files.items():
        text = data.decode("utf-8-sig", "replace")
        if language_of(path) and "\ufffd" not in text:
            texts[path] = text
    return texts


def with_bom_and_crlf(files):
    changed = dict(files)
    for path, text in utf8_sources(files).items():
        changed[path] = text.replace("\r\n", "\n").replace("\n", "\r\n").encode("utf-8-sig")
    return changed


def imports_of(language):
    """The files of each case, with each import in a file of the language."""
    for case in FOLDERS:
        files = files_of(case)
        scanner = scanner_of(files)
        paths = [path for path in scanner.paths if language_of(path) == language]
        for found in scanner.scan(paths).imports:
            yield files, found


@each_language
def test_a_language_has_a_case(language):
    assert any(found.kind == "file" for _, found in imports_of(language))


@each_language
def test_a_case_has_text_beyond_ascii_before_an_import(language):
    """Only there do bytes, UTF-16 units and characters differ, so that a span can be wrong."""
    for files, found in imports_of(language):
        text, _ = support_for(language).decode(files[found.source])
        if any(ord(character) > 0xFFFF for character in text[: found.span.start]):
            return
    pytest.fail("put a comment with an emoji above an import in one of its cases")


@each_case
def test_a_span_holds_the_name_as_written(case):
    files = files_of(case)
    scanner = scanner_of(files)
    for path in scanner.paths:
        text, _ = support_for(language_of(path)).decode(files[path])
        for written in scanner.parsed(path).imports:
            held = text[written.span.start : written.span.end]
            assert held == written.name, path
            assert text.count("\n", 0, written.span.start) + 1 >= written.line, path


@each_case
def test_an_import_has_the_span_of_a_name_on_its_line(case):
    scanner = scanner_of(files_of(case))
    for found in scanner.scan(scanner.paths).imports:
        places = [(written.line, written.span) for written in scanner.parsed(found.source).imports]
        assert (found.line, found.span) in places


@each_case
def test_a_span_finds_the_name_in_a_file_with_a_bom_and_crlf(case):
    files = with_bom_and_crlf(files_of(case))
    scanner = scanner_of(files)
    for path, text in utf8_sources(files).items():
        for written in scanner.parsed(path).imports:
            assert text[place_of(written.span, text)] == written.name, path


@each_case
def test_a_bom_and_crlf_change_nothing(case):
    files = files_of(case)
    assert results(with_bom_and_crlf(files)) == results(files)


@each_case
def test_the_cache_changes_nothing(case):
    files = files_of(case)
    cache = MemoryCache()
    cold = results(files, cache)
    writes = cache.writes
    warm = results(files, cache)
    assert cache.writes == writes > 0
    # Equal tuples need not be of the same types, but their `repr` names them.
    assert repr(warm) == repr(cold) == repr(results(files))


@each_language
def test_the_zones_of_a_language_exist(language):
    entry = LANGUAGES[language]
    for zones in (entry.file_zones, entry.folder_zones, entry.own_folder_zones):
        assert set(zones.values()) <= set(ZONES)


def test_no_two_languages_share_a_suffix():
    for name, language in LANGUAGES.items():
        assert {language_of(f"a{suffix}") for suffix in language.suffixes} == {name}


def modules_after(folder, code):
    done = folder.run(sys.executable, "-P", "-c", f"import sys\n{code}\nprint(*sys.modules)")
    assert done.returncode == 0, done.output
    return set(done.stdout.split())


def test_no_language_is_loaded_until_it_is_scanned(folder):
    loaded = modules_after(folder, "import archline.checker.languages.scanner")
    assert loaded.isdisjoint(f"archline.checker.languages.{name}" for name in LANGUAGES)


def test_no_grammar_is_loaded_until_a_file_is_parsed(folder):
    code = "\n".join(f"import archline.checker.languages.{name}" for name in LANGUAGES)
    assert not [name for name in modules_after(folder, code) if name.startswith("tree_sitter")]
