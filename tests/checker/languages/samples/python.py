from samples import Sample

SAMPLE = Sample(
    files={"pot/__init__.py": "", "pot/kiln.py": "", "pyproject.toml": '[project]\nname = "pot"\n'},
    importer="main.py",
    statement="import pot.kiln",
    target="pot/kiln.py",
    comment="#",
    hiding=["# @IMPORT@", 'a = "@IMPORT@"', "a = '''\n@IMPORT@\n'''", 'a = f"{b} @IMPORT@"'],
    traps=['a = "#"', "a = '\"'", r'a = r"\""', "a = f'{b[\"c\"]}'"],
    broken=['a = """never closed', "f("],
    missing="import pot.gone",
    standard="import json",
    outside="import requests",
    refuses_other_encodings=True,
)
