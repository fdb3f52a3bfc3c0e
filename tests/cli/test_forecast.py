import json

import pytest

from affray.__main__ import main
from affray.storage.encounters import export
from affray.systems import TITLES
from tests.forecast.fights import skirmish


@pytest.fixture
def forecast(tmp_path, capsys):
    def run(system, *flags):
        path = tmp_path / "skirmish.json"
        extras = {"name": "Scribe", "side": "party", "on_paper": True}, {"name": "Laggard", "arrives": 500}
        export(skirmish(system, *extras), path)
        return main(["forecast", str(path), "--jobs", "1", *flags]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("system", TITLES)
def test_json_has_the_wins_the_risks_and_who_was_left_out(forecast, system):
    status, out, _ = forecast(system, "--fights", "20", "--seed", "0", "--json")
    report = json.loads(out)
    assert (status, report["fights"], report["seed"]) == (0, 20, 0)
    assert list(report["wins"]) == ["party", "foes"]
    assert sum(report["wins"].values()) + report["draws"] == pytest.approx(1)
    assert report["attacks"] > 200
    assert ["dead" in character for character in report["characters"]] == [True] * 5
    assert report["left_out"] == [{"name": "Laggard", "why": "due after the round limit"}]
    assert list(report["stand_ins"]) == ["Scribe"]


def test_the_text_states_the_verdict_and_its_limits(forecast):
    _, out, _ = forecast("wfrp2e", "--fights", "20")
    for words in (
        "The party wins",
        "±",
        "Slayer",
        "Scribe fights as",
        "Left out: Laggard",
        "Tactic:",
        "Not modelled:",
    ):
        assert words in out


@pytest.mark.parametrize("flags", [("--fights", "0"), ("--fights", "1000001"), ("--jobs", "-1")])
def test_a_number_out_of_range_is_a_failure(forecast, flags):
    status, _, error = forecast("wfrp2e", *flags)
    assert status == 1
    assert f"{flags[0][2:]}: must be" in error
