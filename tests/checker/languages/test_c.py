import pytest

from archline.checker.languages.c import SUPPORT
from support import links


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('/* why */ # /* so */ include"a.h" // too\n', [1]),
        ('// goes on \\\n#include "a.h"\n#include <a.h>', [3]),
        ('#define A \\\n  1\n#inc\\\nlude "a.h"\n#include "a.h"', [3, 5]),
        ('#define ANY "/*"\n#include "a.h"\n/* */', [2]),
        ("char c = '\"'; /*\n#include <a.h>\n*/", []),
        ('#error don\'t\n#include "a.h"', [2]),
        ('auto s = R"(\n#include "a.h"\n)";', []),
        ("#if 0\n#if X\n#else\n#include <a.h>\n#endif\n#else\n#include <a.h>\n#endif", [7]),
        ("#if 1 /* yes */\n#include <a.h>\n#elif X\n#include <a.h>\n#endif", [2]),
        ("#if 0 || X\n#include <a.h>\n#else\n#include <a.h>\n#endif", [2, 4]),
        ("#if (0) // no\n#include MACRO\n#endif", []),
        ('API(int) f(void) BEGIN {{{\n#include "a.h"', [2]),
    ],
)
@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")]
)
def test_includes_are_those_that_the_preprocessor_could_see(text, lines, encoding, end):
    parsed = SUPPORT.read(text.replace("\n", end).encode(encoding), ".cpp")
    assert [(found.line, found.name) for found in parsed.imports] == [(n, "a.h") for n in lines]
    assert parsed.fault is None


@pytest.mark.parametrize("text", ["#include HEADER", '#include "a.h', "/* a", 'R"x( a )"', "#if 0"])
def test_a_fault_is_where_an_include_could_have_been_missed(text):
    assert SUPPORT.read(f"int a;\n{text}\n".encode(), ".c").fault.line == 2


@pytest.mark.parametrize(
    ("operand", "others", "kind", "target"),
    [
        ('"a.h"', "src/a.h api/a.h", "file", "src/a.h"),
        ("<a.h>", "src/a.h api/a.h", "file", "api/a.h"),
        ("<time.h>", "api/time.h", "file", "api/time.h"),
        ('"x\\a.def"', "lib/x/a.def lib/xx/a.def", "file", "lib/x/a.def"),
        ("<x/a.h>", "lib/x/a.h", "file", "lib/x/a.h"),
        ("<a.h>", "lib/include/a.h", "file", "lib/include/a.h"),
        ('"a.h"', "one/a.h two/a.h", "unresolved", "a.h"),
        ('"../a.h"', "one/a.h", "unresolved", "../a.h"),
        ("<time.h>", "src/time.h", "external", "time.h"),
        ("<sys/time.h>", "compat/include/sys/time.h", "external", "sys/time.h"),
        ("<zlib.h>", "wrappers/zlib.h", "external", "zlib.h"),
        ("<version>", "version", "external", "version"),
        ('"config.h"', "", "external", "config.h"),
    ],
)
def test_where_an_include_leads(operand, others, kind, target):
    files = dict.fromkeys(others.split(), "") | {
        "src/main.c": f"#include {operand}\n",
        "archline.toml": 'includeDirs = ["api"]\n',
    }
    assert links("src/main.c", files) == [(1, kind, target)]
