"""An id is never a label."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from affray.engine.bundled import read_json
from tests.systems.rewording import holds_records, records_in

ROOT = Path(__file__).parents[2]
FILES = sorted(path.relative_to(ROOT / "resources").as_posix() for path in ROOT.glob("resources/*/*.json"))


def played(*arguments):
    command = [sys.executable, "-m", "tests.systems.rewording", *arguments]
    return json.loads(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout)


@pytest.mark.parametrize("game", ["wfrp2e", "scarterra"])
def test_rewording_records_conditions_questions_and_modifiers_changes_no_fight(game):
    as_it_is = played(game)
    assert len(as_it_is) > 500
    assert played(game, "reworded") == as_it_is


@pytest.mark.parametrize("path", [path for path in FILES if holds_records(path)])
def test_a_bundled_record_gives_its_id(path):
    assert [record["name"] for record in records_in(read_json(path)) if "id" not in record] == []
