from samples import Sample

SAMPLE = Sample(
    files={
        "project.godot": 'config_version=5\n\n[autoload]\n\nKiln="*res://kiln/kiln.gd"\n',
        "kiln/kiln.gd": "extends Node\n",
    },
    importer="main.gd",
    frame="extends Node\n@BODY@",
    statement='const Oven = preload("res://kiln/kiln.gd")',
    target="kiln/kiln.gd",
    comment="#",
    hiding=[
        "# @IMPORT@",
        "## @IMPORT@ Kiln",
        "var a = '@IMPORT@'",
        "var a = r'@IMPORT@'",
        "var a = &'Kiln @IMPORT@'",
        'var a = """\n@IMPORT@\n"""',
        "var a = '''\n@IMPORT@\n'''",
    ],
    traps=[
        'var a = "#"',
        r'var a = "\\"',
        r'var a = r"\""',
        "var a = \"it's\" # it's",
        "@onready var a = $Kiln/Kiln",
        "@onready var a = %Kiln",
        'var a = "two\nlines"',
    ],
    broken=['var a = """never closed', 'var a = "b', "var a = ["],
    missing='const Gone = preload("res://gone.gd")',
    standard="",
    outside='const Test = preload("res://addons/gut/test.gd")',
    lacks=["standard"],
)
