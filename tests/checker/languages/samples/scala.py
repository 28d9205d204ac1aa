from samples import Sample

SAMPLE = Sample(
    files={
        "build.sbt": 'lazy val root = project.in(file("."))\n',
        "src/main/scala/pot/kiln/Kilns.scala": "package pot.kiln\n\nclass Kiln\n",
    },
    importer="src/main/scala/pot/desk/Desk.scala",
    frame="package pot.desk\n@BODY@\nclass Desk",
    statement="import pot.kiln.Kiln",
    target="src/main/scala/pot/kiln/Kilns.scala",
    comment="//",
    hiding=[
        "// @IMPORT@",
        "/*\n@IMPORT@\n*/",
        "/* /* nested */\n@IMPORT@\n*/",
        "/** [[pot.kiln.Kiln]]\n@IMPORT@\n*/",
        'val a = "@IMPORT@"',
        'val b = """\n@IMPORT@\n"""',
        'val c = s"${"@IMPORT@"}"',
        'val d = s"""$${pot.kiln.Kiln}\n@IMPORT@\n"""',
        'val e = "${pot.kiln.Kiln} @IMPORT@"',
    ],
    traps=[
        "val f = '\"'",
        'val g = "/*"',
        'val h = """\\"""',
        'val i = """a""""',
        "val `it isn't \"so` = 1",
        "val j = 'symbol",
        'val k = s"$"a"',
        "inline def l = ${ m('{ 1 }) }",
    ],
    broken=["/* /* never closed */", 'val a = """never closed', "object A {", "import {"],
    missing="import pot.kiln.Gone",
    standard="import scala.util.Try",
    outside="import cats.effect.IO",
)
