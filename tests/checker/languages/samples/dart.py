from samples import Sample

SAMPLE = Sample(
    files={
        "pubspec.yaml": "name: pot\ndependencies:\n  http: ^1.0.0\n  clay: {path: clay}\n",
        "lib/kiln/kiln.dart": "class Kiln {}\n",
    },
    importer="lib/main.dart",
    statement="import 'package:pot/kiln/kiln.dart';",
    target="lib/kiln/kiln.dart",
    comment="//",
    hiding=[
        "// @IMPORT@",
        "/// @IMPORT@",
        "/*\n@IMPORT@\n*/",
        "/* /* inner */\n@IMPORT@\n*/",
        'var a = "@IMPORT@";',
        'var a = r"@IMPORT@";',
        "var a = '''\n@IMPORT@\n''';",
        'var a = r"""\n@IMPORT@\n""";',
        'var a = "${f("@IMPORT@")} @IMPORT@";',
    ],
    traps=[
        r"var a = r'\';",
        "var a = r'${';",
        r"var a = '\${';",
        "var a = '/*';",
        """var a = '${{'}': "'"}['}']}';""",
        "var a = '${1 /* ' */}';",
        "var a = '' '';",
        "var export = 1, part = #import;",
    ],
    broken=["/* /* */ never closed", "var a = '''never closed", "var a = 'b;", "void f() {"],
    missing="import 'package:pot/gone.dart';",
    standard="import 'dart:async';",
    outside="import 'package:http/http.dart';",
    imports_come_first=True,
)
