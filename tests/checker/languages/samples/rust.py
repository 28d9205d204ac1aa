from samples import Sample

SAMPLE = Sample(
    files={
        "Cargo.toml": '[package]\nname = "pot"\n[dependencies]\nserde = "1"\n',
        "src/lib.rs": "mod desk;\nmod kiln;\n",
        "src/kiln.rs": "pub struct Oven;\n",
    },
    importer="src/desk.rs",
    statement="use crate::kiln::Oven;",
    target="src/kiln.rs",
    comment="//",
    hiding=["// @IMPORT@", "/* /* */\n@IMPORT@\n*/", 'const A: &str = r#""\n@IMPORT@\n"#;'],
    traps=["const B: char = '\"';", "fn f<'a>(a: &'a str) {}"],
    broken=["/* never closed", "fn f() {"],
    missing="mod gone;",
    standard="use std::fmt;",
    outside="use serde::Serialize;",
    reads_through_conflicts=True,
)
