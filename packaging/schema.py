"""Write docs/schema/ from the models. A test fails when the files are out of date."""

import json
from pathlib import Path

from affray.storage.schema import schemas

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "schema"

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, schema in schemas().items():
        (FOLDER / name).write_text(json.dumps(schema, indent=1) + "\n", encoding="utf-8", newline="\n")
