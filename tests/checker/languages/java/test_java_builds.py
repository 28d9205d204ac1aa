"""Which file a Java name means where several modules, or a test, declare it."""

import pytest

from support import links, scanned

CLOCK = "package pot.kiln; public class Clock {}"
DESK = "desk/src/main/java/pot/desk/Desk.java"
USER = {DESK: "package pot.desk; import pot.kiln.Clock; class Desk {}"}


def clock_in(module, source_set="main"):
    return f"{module}/src/{source_set}/java/pot/kiln/Clock.java"


def pom(name, *dependencies, more=""):
    listed = ""
    for dependency in dependencies:
        group, artifact = dependency.split(":")
        listed += f"<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId>"
        listed += "</dependency>"
    return f"""<project xmlns="http://maven.apache.org/POM/4.0.0">{more}<name>S&oslash;n</name>
        <groupId>pot</groupId><artifactId>{name}</artifactId>
        <dependencies>{listed}</dependencies></project>"""


POMS = {"barn/pom.xml": pom("barn"), "kiln/pom.xml": pom("kiln")}
SCRIPTS = {"barn/build.gradle": "", "kiln/build.gradle": ""}
TWINS = USER | {clock_in("barn"): CLOCK, clock_in("kiln"): CLOCK}
PARENT = "<parent><groupId>pot</groupId><artifactId>all</artifactId></parent>"


@pytest.mark.parametrize(
    "builds",
    [
        POMS | {"desk/pom.xml": pom("desk", "pot:kiln")},
        POMS | {"desk/pom.xml": pom("desk", "${project.groupId}:kiln")},
        POMS | {"desk/pom.xml": pom("desk", "pot:mid"), "mid/pom.xml": pom("mid", "pot:kiln")},
        POMS | {"desk/pom.xml": pom("desk", more=PARENT), "pom.xml": pom("all", "pot:kiln")},
        SCRIPTS | {"desk/build.gradle": "// api project(':barn')\napi project(':kiln')"},
        SCRIPTS | {"desk/build.gradle.kts": "dependencies { implementation(projects.kiln) }"},
        {
            "desk/src/main/java/module-info.java": "module desk { requires kiln; }",
            "barn/src/main/java/module-info.java": "module barn {}",
            "kiln/src/main/java/module-info.java": "module kiln {}",
        },
    ],
)
def test_a_twin_is_that_of_the_module_which_is_used(builds):
    assert links(DESK, TWINS | builds) == [(1, "file", clock_in("kiln"))]


def test_the_own_module_comes_before_one_that_is_used():
    files = TWINS | POMS | {"desk/pom.xml": pom("desk", "pot:kiln"), clock_in("desk"): CLOCK}
    assert links(DESK, files) == [(1, "file", clock_in("desk"))]


def test_an_import_counts_though_the_build_file_lacks_its_module():
    files = USER | POMS | {"desk/pom.xml": pom("desk"), clock_in("kiln"): CLOCK}
    assert links(DESK, files) == [(1, "file", clock_in("kiln"))]


def test_the_same_package_in_a_module_that_is_not_used_is_out_of_sight():
    files = POMS | {
        "desk/pom.xml": pom("desk"),
        DESK: "package pot.desk; class Desk { Process p; }",
        "kiln/src/main/java/pot/desk/Process.java": "package pot.desk; class Process {}",
    }
    assert links(DESK, files) == []


@pytest.mark.parametrize(
    "build",
    [
        {"desk/pom.xml": pom("desk", "org.acme:beans")},
        {"desk/build.gradle": "implementation 'org.acme:beans:1.0'"},
        {"desk/build.gradle": "api group: 'org.acme', name: 'beans', version: '1'"},
    ],
)
@pytest.mark.parametrize("stranger", ["kiln/src/main/java", "desk/samples"])
def test_a_declared_library_wins_over_a_stranger(build, stranger):
    files = {
        DESK: "package pot.desk; import org.acme.Bean; import org.acme.Other;",
        f"{stranger}/org/acme/Bean.java": "package org.acme; public class Bean {}",
    }
    assert links(DESK, files | POMS | build) == [
        (1, "external", "org.acme.Bean"),
        (1, "external", "org.acme.Other"),
    ]


def test_a_missing_name_in_the_own_group_is_unresolved():
    files = {"desk/pom.xml": pom("desk"), DESK: "package pot.desk; import pot.gone.Thing;"}
    assert links(DESK, files) == [(1, "unresolved", "pot.gone.Thing")]
    files["desk/pom.xml"] = pom("desk", "pot:gone")
    assert links(DESK, files) == [(1, "external", "pot.gone.Thing")]


def test_a_test_uses_its_own_double_and_production_does_not():
    test = "desk/src/test/java/pot/desk/DeskTest.java"
    files = USER | {test: USER[DESK], clock_in("desk", "test"): CLOCK, clock_in("kiln"): CLOCK}
    assert links(DESK, files) == [(1, "file", clock_in("kiln"))]
    assert links(test, files) == [(1, "file", clock_in("desk", "test"))]


def test_a_library_stays_external_beside_a_tests_double_of_it():
    files = {
        DESK: "package pot.desk; import android.util.Log;",
        "desk/src/test/java/android/util/Log.java": "package android.util; public class Log {}",
    }
    assert links(DESK, files) == [(1, "external", "android.util.Log")]


def test_a_broken_pom_is_reported_only_if_a_module_needs_it():
    files = TWINS | POMS | {"desk/pom.xml": pom("desk", "pot:kiln"), "data/pom.xml": "<a>\n<"}
    assert scanned(files).unreadable == []
    files["desk/pom.xml"] = files["data/pom.xml"]
    assert [(found.path, found.line) for found in scanned(files).unreadable] == [
        ("desk/pom.xml", 2)
    ]


@pytest.mark.parametrize(
    ("submodule", "name", "build"),
    [
        ("libs/kiln", "pot.kiln.Clock", {}),
        ("desk/src/main/java/org/acme", "org.acme.Clock", {}),
        ("libs/beans", "org.acme.Clock", {"desk/pom.xml": pom("desk", "org.acme:beans")}),
        ("beans", "org.acme.beans.Clock", {"desk/build.gradle": "api project(':beans')"}),
    ],
)
def test_an_import_leads_into_a_submodule(repo, submodule, name, build):
    text = f"package pot.desk; import {name}; import org.other.Thing;"
    for path, content in (build | {DESK: text}).items():
        (repo.root / path).parent.mkdir(parents=True, exist_ok=True)
        (repo.root / path).write_text(content)
    repo.git("add", ".")
    (repo.root / submodule).mkdir(parents=True)
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},{submodule}")
    assert [found["to"] for found in repo.report("scan")["imports"]] == [submodule]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_gradle_script_is_read_however_it_is_saved(encoding, line_end):
    script = f"// api project(':barn'){line_end}api project(':kiln')".encode(encoding)
    files = TWINS | SCRIPTS | {"desk/build.gradle": script}
    assert links(DESK, files) == [(1, "file", clock_in("kiln"))]
