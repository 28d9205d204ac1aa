"""Write the JSON Schemas from the shapes that archline validates with. `make schemas` runs this."""

import json
from pathlib import Path

from archline.canonical.schemas.graph import graph_schema
from archline.checker.project.matrix_format import MATRIX_FORMAT

FOLDER = Path(__file__).resolve().parent.parent / "canonical" / "schemas"


def schema_files() -> dict[Path, bytes]:
    schemas = {"graph": graph_schema(), "matrix": MATRIX_FORMAT.json_schema()}
    files = {}
    for name, schema in schemas.items():
        text = json.dumps(schema, indent=2, ensure_ascii=False) + "\n"
        files[FOLDER / f"{name}.schema.json"] = text.encode()
    return files


if __name__ == "__main__":
    for path, data in schema_files().items():
        path.write_bytes(data)
