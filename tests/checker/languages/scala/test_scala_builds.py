"""Which file a Scala name means among the modules of sbt and Mill."""

import pytest

from support import links, scanned

CLOCK = "package pot\nclass Clock"
USER = "package pot\nclass Desk(clock: Clock)"


def file_in(module, name, sources="src/main/scala"):
    return f"{module}/{sources}/pot/{name}.scala"


def targets(source, files):
    return [target for _, _, target in links(source, files)]


DESK = file_in("modules/desk", "Desk")
KILNS_CLOCK = file_in("modules/kiln", "Clock")
TWINS = {DESK: USER, KILNS_CLOCK: CLOCK, file_in("modules/barn", "Clock"): CLOCK}
OTHERS = """
lazy val barn = project.in(file("modules/barn"))
lazy val kiln = (project in file("modules/kiln")).settings(name := "barn")
"""


@pytest.mark.parametrize(
    "desk",
    [
        'lazy val desk = project.in(file("modules/desk")) // .dependsOn(barn)\n  .dependsOn(kiln)',
        'val a = Project("desk", file("modules/desk")).dependsOn(kiln % "compile;test->test")',
        'lazy val desk = myProject("desk").dependsOn(kiln.jvm)',
        'lazy val `desk` = module("desk").dependsOn(kilnJVM)',
        'lazy val desk = module("desk").dependsOn(`mid-way`)\n'
        'lazy val `mid-way` = project.in(file("mid")).dependsOn(kiln)',
    ],
)
def test_a_twin_is_that_of_the_project_which_sbt_uses(desk):
    assert targets(DESK, TWINS | {"build.sbt": OTHERS + desk}) == [KILNS_CLOCK]


def test_a_project_that_is_not_used_is_out_of_sight():
    build = OTHERS + 'lazy val desk = project.in(file("modules/desk"))'
    assert targets(DESK, TWINS | {"build.sbt": build}) == []


def test_a_project_whose_dependencies_are_computed_sees_all_of_its_own_build():
    files = {
        DESK: USER,
        KILNS_CLOCK: CLOCK,
        "build.sbt": 'lazy val desk = project.in(file("modules/desk")).dependsOn(all: _*)',
        "samples/one/build.sbt": "",
        file_in("samples/one", "Clock"): CLOCK,
    }
    assert targets(DESK, files) == [KILNS_CLOCK]
    del files[KILNS_CLOCK]
    assert targets(DESK, files) == []


@pytest.mark.parametrize(
    "build",
    [
        {
            "build.sc": """object modules extends Module {
                object barn extends ScalaModule
                object kiln extends ScalaModule { def scalaVersion = "3" }
                object desk extends ScalaModule { def moduleDeps = Seq(kiln) } }"""
        },
        {
            "build.mill": """object modules extends Module:
  object barn extends ScalaModule
  object desk extends ScalaModule:
    override def moduleDeps =
      super.moduleDeps ++ Seq(modules.kiln)
  object kiln extends ScalaModule"""
        },
        {
            "build.mill": "package build",
            "modules/barn/package.mill": "object `package` extends ScalaModule",
            "modules/kiln/package.mill": "object `package` extends ScalaModule",
            "modules/desk/package.mill": """object `package` extends ScalaModule {
                def moduleDeps = Seq(build.modules.kiln) }""",
        },
    ],
)
def test_a_twin_is_that_of_the_module_which_mill_uses(build):
    files = {path.replace("/main/scala", ""): text for path, text in TWINS.items()}
    test = "modules/desk/test/src/Test.scala"
    for user in (file_in("modules/desk", "Desk", "src"), test):
        assert targets(user, files | build | {test: USER}) == [
            file_in("modules/kiln", "Clock", "src")
        ]


@pytest.mark.parametrize(
    ("shared", "variants"),
    [
        ("core/src/main/scala", ["core/src/main/scala-2", "core/src/main/scala-3"]),
        ("core/shared/src/main/scala", ["core/js/src/main/scala", "core/jvm/src/main/scala"]),
        ("core/src", ["core/src-2", "core/src-3"]),
    ],
)
def test_shared_code_uses_the_file_of_each_variant_and_a_variant_only_its_own(shared, variants):
    clocks = {f"{folder}/Clock.scala": CLOCK for folder in variants}
    users = [f"{shared}/Desk.scala", f"{variants[1]}/Desk.scala"]
    files = clocks | dict.fromkeys(users, USER) | {"build.sbt": "lazy val core = crossProject()"}
    assert targets(users[0], files) == list(clocks)
    assert targets(users[1], files) == [f"{variants[1]}/Clock.scala"]


def test_only_the_build_sees_its_own_code():
    files = {
        "build.sbt": 'import Versions._\nlazy val root = project.in(file("."))',
        "project/Versions.scala": "object Versions",
        "src/main/scala/Desk.scala": "val a = Versions",
    }
    assert targets("build.sbt", files) == ["project/Versions.scala"]
    assert targets("src/main/scala/Desk.scala", files) == []


def test_a_library_may_have_the_repositorys_package():
    files = {DESK: "package pot\nimport pot.Chunk", "build.sbt": ""}
    assert links(DESK, files) == [(2, "unresolved", "pot.Chunk")]
    files["build.sbt"] = 'libraryDependencies += "dev.pot" %% "pot" % "2"'
    assert links(DESK, files) == [(2, "external", "pot.Chunk")]


def test_a_broken_script_is_reported():
    files = TWINS | {"build.sbt": '\nlazy val desk = project.in(file("desk")'}
    assert {(fault.path, fault.line) for fault in scanned(files).unreadable} == {("build.sbt", 2)}


def test_a_benchmark_may_import_from_mills_tests_but_not_a_librarys_double():
    files = {
        "build.mill": "",
        "core/src/Clock.scala": CLOCK,
        "core/test/src/Samples.scala": "package pot\nobject Samples",
        "core/test/src/Log.scala": "package org.acme\nobject Log",
        "bench/src/Main.scala": "import pot.Samples\nimport org.acme.Log",
    }
    assert targets("bench/src/Main.scala", files) == ["core/test/src/Samples.scala", "org.acme.Log"]


@pytest.mark.parametrize("name", ["pot.pages", "pot.pages.xml.feed", "pot.routes.Desk"])
def test_what_play_generates_raises_no_alarm(name):
    files = {
        DESK: f"package pot\nimport {name}",
        "modules/desk/src/main/twirl/pot/pages/home.scala.html": "",
        "modules/desk/src/main/twirl/pot/pages/feed.scala.xml": "",
    }
    assert links(DESK, files) == [(2, "external", name)]
