"""What every language must do with comments, strings, encodings and damage, on its sample."""

import random
import runpy
from pathlib import Path

import pytest
from moving import moved_bytes
from samples import IMPORT
from scanning import MemoryCache, scanner_of

from archline.checker.languages.parsed_files import support_for
from archline.checker.languages.registry import LANGUAGES
from archline.checker.languages.sources import suffix_in
from support import as_bytes

FILES = sorted(Path(__file__).parent.glob("samples/*.py"))
SAMPLES = {file.stem: runpy.run_path(str(file))["SAMPLE"] for file in FILES}
each_language = pytest.mark.parametrize("language", SAMPLES)


def each(field):
    rows = [(name, text) for name, sample in SAMPLES.items() for text in getattr(sample, field)]
    return pytest.mark.parametrize(("language", "text"), rows)


def scanner_for(files, cache=None):
    return scanner_of({path: as_bytes(text) for path, text in files.items()}, cache)


def found_in(sample, files, cache=None):
    """The importer's links into the project, sound or not, and the faults of the scan."""
    scan = scanner_for(files, cache).scan([sample.importer])
    links = [(each.line, each.kind, each.target) for each in scan.imports]
    return [link for link in links if link[1] != "external"], scan.unreadable


def everything(sample):
    """A project whose importer has all the forms of its sample."""
    hiding = [text.replace(IMPORT, sample.statement) for text in sample.hiding]
    lines = [sample.commented("窯 🔥"), sample.statement, *hiding, *sample.traps]
    return sample.project(*lines)


def assert_seen_beside(sample, text):
    lines = [text, sample.statement]
    line = sample.line_of(text)
    if sample.imports_come_first and not text.startswith((sample.comment, "/*", "{-", "(*")):
        lines.reverse()
        line = sample.line_of()
    assert found_in(sample, sample.project(*lines)) == ([(line, "file", sample.target)], [])


def test_each_language_has_a_sample():
    assert set(SAMPLES) == set(LANGUAGES)


@each("hiding")
def test_a_comment_or_a_string_invents_no_import(language, text):
    sample = SAMPLES[language]
    assert IMPORT in text
    assert found_in(sample, sample.project(text.replace(IMPORT, sample.statement))) == ([], [])


@each("hiding")
def test_a_comment_or_a_string_hides_no_import(language, text):
    sample = SAMPLES[language]
    assert_seen_beside(sample, text.replace(IMPORT, sample.statement))


@each("traps")
def test_odd_code_hides_no_import(language, text):
    assert_seen_beside(SAMPLES[language], text)


@each("broken")
def test_damage_is_reported_at_a_line(language, text):
    sample = SAMPLES[language]
    files = sample.project(sample.statement, text)
    _, [fault] = found_in(sample, files)
    assert fault.path == sample.importer
    assert 1 <= fault.line <= files[sample.importer].count("\n") + 1


@each_language
def test_a_merge_conflict_hides_no_import(language):
    sample = SAMPLES[language]
    files = sample.project("<<<<<<< ours", sample.statement, "=======", ">>>>>>> theirs")
    links, faults = found_in(sample, files)
    if sample.reads_through_conflicts:
        assert links == [(sample.line_of(""), "file", sample.target)]
    else:
        assert [fault.path for fault in faults] == [sample.importer]


@each_language
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_bom_and_crlf_change_nothing(language, encoding):
    sample = SAMPLES[language]
    files = everything(sample)
    clean = found_in(sample, files)
    assert clean == ([(sample.line_of(""), "file", sample.target)], [])
    saved = {path: text.replace("\n", "\r\n").encode("utf-8-sig") for path, text in files.items()}
    saved[sample.importer] = files[sample.importer].replace("\n", "\r\n").encode(encoding)
    links, faults = found_in(sample, saved)
    assert links == clean[0]
    assert bool(faults) == (sample.refuses_other_encodings and encoding == "utf-16")


@each_language
def test_a_legacy_encoding_in_a_comment_changes_nothing(language):
    sample = SAMPLES[language]
    files = sample.project(sample.commented("café"), sample.statement)
    saved = files | {sample.importer: files[sample.importer].encode("latin-1")}
    links, faults = found_in(sample, saved)
    assert (links, []) == found_in(sample, files)
    assert bool(faults) == sample.refuses_other_encodings


@each_language
def test_bad_bytes_in_a_name_are_read_as_one_replacement_character_each(language):
    sample = SAMPLES[language]
    support = support_for(language)
    suffix = suffix_in(sample.importer)
    text = sample.project(sample.statement)[sample.importer]
    last = support.read(text.encode(), suffix).imports[-1].span.end - 1
    before, after = text[:last].encode(), text[last:].encode()
    cut_short = b"\xe2\x82"  # two of the three bytes of a character
    damaged = support.read(before + cut_short + after, suffix)
    replaced = support.read(before + "\ufffd\ufffd".encode() + after, suffix)
    assert (damaged.imports, damaged.declarations) == (replaced.imports, replaced.declarations)


@each_language
def test_an_empty_file_has_no_import_and_no_fault(language):
    sample = SAMPLES[language]
    assert found_in(sample, sample.files | {sample.importer: ""}) == ([], [])


@each_language
def test_an_ignore_comment_covers_the_import_below_or_beside_it(language):
    sample = SAMPLES[language]
    comment = sample.commented("archline: ignore R1 on purpose")
    for lines in ([comment, sample.statement], [f"{sample.statement} {comment}"]):
        scanner = scanner_for(sample.project(*lines))
        [ignore] = scanner.ignore_comments(sample.importer)
        assert (list(ignore.rules), ignore.reason) == (["R1"], "on purpose")
        assert sample.line_of(*lines[:-1]) in ignore.import_lines


@each_language
def test_a_name_that_leads_nowhere_is_unresolved(language):
    sample = SAMPLES[language]
    links, faults = found_in(sample, sample.project(sample.missing))
    assert ([kind for _, kind, _ in links], faults) == (["unresolved"], [])


@each_language
def test_the_standard_library_is_told_from_outside_packages(language):
    sample = SAMPLES[language]
    for what in {"standard", "outside"} - set(sample.lacks):
        scanner = scanner_for(sample.project(getattr(sample, what)))
        [found] = scanner.imports_of(sample.importer)
        assert found.kind == "external"
        assert scanner.is_standard(found) == (what == "standard")


@each_language
def test_no_damage_makes_it_crash(language):
    sample = SAMPLES[language]
    files = everything(sample)
    chance = random.Random(language)
    for _ in range(150):
        path = chance.choice([sample.importer, *files])
        text = files[path]
        start = chance.randrange(len(text) + 1)
        junk = chance.choice(["", "", *"\"'`\\#$%()[]{}<>.,:;\n\0", "\r", "é"])
        end = start + chance.choice([0, 1, 5, 999])
        damaged = files | {path: text[:start] + junk + text[end:]}
        cache = MemoryCache()
        assert found_in(sample, damaged, cache) == found_in(sample, damaged, cache), damaged[path]


@each_language
@pytest.mark.parametrize("opening", ["(", "{", "[", "a.", '"${', "/*"])
def test_deep_nesting_makes_it_report_or_read_but_never_crash(language, opening):
    sample = SAMPLES[language]
    text = sample.project(sample.statement, "a = " + opening * 3000)[sample.importer]
    parsed = support_for(language).read(text.encode(), suffix_in(sample.importer))
    assert parsed.fault or parsed.imports


def test_a_move_writes_bad_bytes_back():
    main = b"// caf\xe9 \xe2\x82\nimport x from './caf\xe9';\nimport './old';\n"
    written = moved_bytes({"main.js": main, "old.js": ""}, "old.js", "new.js")
    assert written["main.js"] == main.replace(b"./old", b"./new")
