from affray.engine.script import player
from affray.exchange.exporting.recap import log_markdown, recap
from affray.systems import system_for

GAME = system_for("wfrp2e")


def played(name="Goblin"):
    combatants = [
        {"name": "Odo", "side": "party", "ws": 45, "weapons": ["Hand weapon"]},
        {"name": name, "wounds": 8},
        {"name": "Lurker", "hidden": True},
        {"name": "Wolf", "arrives": 3},
    ]
    steps = [{"actor": "Odo", "action": "standard-attack", "target": name, "dice": [37, 5]}]
    fields = {"system": "wfrp2e", "title": "The weir", "combatants": combatants, "steps": steps}
    return player.play(GAME, player.Script.read(fields)).encounter


def test_the_recap_tells_how_everyone_stands_and_keeps_the_secrets():
    text = recap(GAME, played())
    assert text.startswith("# The weir\n\nWFRP 2e, 1 round.\n\n## Party\n")
    assert "- **Goblin**: Wounds 3 of 8" in text
    assert "Lurker" not in text and "Wolf" not in text


def test_the_log_has_its_rounds_and_every_roll():
    encounter = played()
    text = log_markdown(GAME, encounter)
    assert "\n## Round 1\n\n- " in text
    assert text.count("\n  - ") == sum(len(line.details) for line in encounter.log) > 0


def test_a_name_is_not_markup():
    for write in (recap, log_markdown):
        text = write(GAME, played("<b>[x](y)\n# *z*"))
        assert r"\<b\>\[x\](y) \# \*z\*" in text
        assert "<b>" not in text
