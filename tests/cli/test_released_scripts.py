"""Scripts written for version 0.1 must give what they gave then, with the same dice.

Never edit `release_0_1/`. Later versions may add keys and reword the log.
"""

import json
from pathlib import Path

import pytest

from affray.__main__ import main
from tests.released import known

FROZEN = Path(__file__).with_name("release_0_1")
NAMES = sorted(path.name.removesuffix(".script.json") for path in FROZEN.glob("*.script.json"))


def printed_and_released(command, name, capsys):
    assert main([command, str(FROZEN / f"{name}.script.json"), "--json"]) == 0
    return json.loads(capsys.readouterr().out), json.loads((FROZEN / f"{name}.report.json").read_bytes())


@pytest.mark.parametrize("name", [name for name in NAMES if not name.startswith("odds")])
def test_a_released_script_ends_as_it_did(name, capsys):
    printed, released = printed_and_released("play", name, capsys)
    assert printed.keys() >= released.keys()
    del released["log"], released["details"]
    assert known(printed, released) == released


@pytest.mark.parametrize("name", [name for name in NAMES if name.startswith("odds")])
def test_a_released_script_has_the_odds_it_had(name, capsys):
    printed, released = printed_and_released("odds", name, capsys)
    for key, value in released.items():
        assert printed[key] == pytest.approx(value), key
