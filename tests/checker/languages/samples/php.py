from samples import Sample

SAMPLE = Sample(
    files={
        "composer.json": '{"autoload": {"psr-4": {"Pot\\\\": "src/"}}}',
        "src/Kiln/Kiln.php": "<?php\nnamespace Pot\\Kiln;\nclass Kiln {}\n",
    },
    importer="src/Main.php",
    frame="<?php\nnamespace Pot;\n@BODY@",
    statement="use Pot\\Kiln\\Kiln;",
    target="src/Kiln/Kiln.php",
    comment="//",
    hiding=[
        "// @IMPORT@",
        "# @IMPORT@",
        "/*\n@IMPORT@\n*/",
        "/** @var \\Pot\\Kiln\\Kiln @IMPORT@ */",
        "$a = '\n@IMPORT@\n';",
        '$a = "\n@IMPORT@\n";',
        "$a = `@IMPORT@`;",
        "$a = <<<TEXT\n  @IMPORT@\n  TEXT;",
        "$a = <<<'TEXT'\n@IMPORT@\nTEXT;",
        "?>\n@IMPORT@ {{ \\Pot\\Kiln\\Kiln::class }}\n<?php",
    ],
    traps=[
        "$a = '/*' . \"'\" . '\\\\';",
        "$a = '?>';",
        "// ?> it's text <?php",
        '$a = "{$b["c"]} $d[e]";',
        "$f = function () use ($a) { return $a->use; };",
        '?><?xml version="1.0"?><?php',
    ],
    broken=["/* never closed", "$a = 'never closed", "function f() {", "$a = <<<TEXT\nopen"],
    missing="use Pot\\Kiln\\Gone;",
    standard="use DateTimeImmutable;",
    outside="use Psr\\Log\\LoggerInterface;",
)
