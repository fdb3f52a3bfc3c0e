import json

import pydantic
import pytest

from affray.storage.encounter_format import encode
from affray.storage.examples import example
from affray.storage.schema import schemas
from affray.systems import TITLES

PINS = "packaging/constraints.txt"


def test_the_published_schemas_are_current(pytestconfig):
    if f"pydantic=={pydantic.VERSION}\n" not in (pytestconfig.rootpath / PINS).read_text():
        pytest.skip("another pydantic than the pinned one may word a schema differently")
    folder = pytestconfig.rootpath / "docs" / "schema"
    published = {path.name: json.loads(path.read_bytes()) for path in folder.glob("*.json")}
    stale = [name for name, schema in schemas().items() if published.pop(name, None) != schema]
    assert not [*stale, *published], "run: uv run python packaging/schema.py"


@pytest.mark.parametrize("game", TITLES)
def test_the_schema_lists_the_fields_that_a_save_writes(game):
    # Pictures are written only when there are some.
    written = json.loads(encode(example(game)))
    assert schemas()[f"encounter.{game}.json"]["properties"].keys() == {*written, "pictures"}
