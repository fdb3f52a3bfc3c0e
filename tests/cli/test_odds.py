import json

import pytest

from affray.__main__ import main
from tests.forecast.oracles import GUARD, KNIGHT, SHIELDED, SWORD, scarterra, wfrp


@pytest.fixture
def odds(tmp_path, capsys):
    def run(script, *flags, repeat=1):
        fields = script.model_dump(mode="json")
        path = tmp_path / "duel.json"
        path.write_text(json.dumps(fields | {"steps": fields["steps"] * repeat}))
        return main(["odds", str(path), *flags]), *capsys.readouterr()

    return run


def test_json_has_the_chance_to_hit_and_each_amount_of_damage(odds):
    status, out, _ = odds(wfrp(SWORD, SHIELDED, "standard-attack", defence="parry"), "--json")
    report = json.loads(out)
    assert status == 0
    assert report["hit"] == pytest.approx(0.45 * 0.57)
    assert report["damage"]["0"] == pytest.approx(1 - 0.45 * 0.57)
    assert report["damage"]["9"] == pytest.approx(0.45 * 0.57 / 10)
    assert sum(report["damage"].values()) == pytest.approx(1)


def test_earlier_steps_are_played_first(odds):
    script = wfrp(SWORD, {}, "standard-attack")
    aim = script.steps[0].revised(action="aim", target=None)
    _, out, _ = odds(script.model_copy(update={"steps": (aim, *script.steps)}))
    assert "55.00%" in out


def test_a_defence_left_out_is_no_defence(odds):
    def hit(**step):
        return json.loads(odds(scarterra(KNIGHT, GUARD, "strike", **step), "--json")[1])["hit"]

    assert hit() == hit(defence="none") > hit(defence="dodge")


@pytest.mark.parametrize(
    ("script", "repeat", "cause"),
    [
        (wfrp(SWORD, {}, "standard-attack"), 0, "need a last step"),
        (wfrp(SWORD, {}, "parrying-stance"), 1, "only an attack"),
        (wfrp(SWORD, {}, "standard-attack", defence="dodge"), 1, "Dodge Blow"),
        (wfrp(SWORD, {}, "swift-attack"), 1, "step 1"),
    ],
)
def test_a_step_without_odds_is_a_failure_that_says_why(odds, script, repeat, cause):
    status, out, error = odds(script, repeat=repeat)
    assert (status, out) == (1, "")
    assert cause in error
    assert "duel.json" in error
