"""Whole fights, from the first launch to the last blow."""

from PySide6.QtWidgets import QPushButton

from affray.engine.dice.questions import Choice, Percentile
from tests.ui.cast import GOBLIN, KLAUS


def test_a_fight_by_keys_alone(launch):
    gm = launch()
    gm.keys("Enter")
    assert gm.fight.title == "Ambush at the ford"
    gm.keys("I 60 50 40 30")
    for _ in range(600):
        if gm.asked == "The fight is over" and gm.fight.round > 3:
            break
        gm.keys(next_keys(gm))
    foes = [fighter for fighter in gm.fight.fighters.values() if fighter.side == "foes"]
    assert [foe.status for foe in foes] == ["dead"] * 9
    assert "Troll enters the fight" in gm.log_so_far


def next_keys(gm):
    """The party's dice are wonderful, the foes' are the app's, and the foes never break."""
    view = gm.controller.view
    if view.step:
        who, question = view.step.question.who, view.step.question.question
        if isinstance(question, Choice):
            refused = who.app_rolls and any(option.key == "N" for option in question.options)
            return "N" if refused else question.option(question.best).key or "Right Left Enter"
        if who.app_rolls:
            return "Enter"
        wonderful = {"Damage": "=30 Enter", "Critical": "01"}
        return wonderful.get(question.name, "01" if isinstance(question, Percentile) else "R")
    if view.aside:
        return "Down Enter" if gm.asked == "Which target?" else "Esc Space"
    if view.prompt.why == "no target yet":
        return "Down"
    if view.prompt.kind == "result" or view.blow or view.notice:
        return "Space"
    if view.actor.app_rolls or not view.prompt.why.startswith("against"):
        return "Enter"
    return "05"


def test_a_fight_by_mouse_alone(sit_down):
    gm = sit_down(KLAUS, GOBLIN | {"count": 2}, started=False)
    next_turn = gm.window.header.next
    gm.app_rolls(3)
    gm.click(next_turn)
    gm.click_chips("5", "0")
    assert gm.acting == "Klaus"

    gm.click_row("Goblin 2")
    gm.click_action("charge")
    gm.click_chips("3", "7", "8", "↵")
    assert gm.left("Goblin 2") == 1

    gm.click(next_turn)
    gm.app_rolls(20)
    gm.click_chips("Roll", "Dodge 30", "Yes")
    assert "Klaus dodges Goblin 1's blow" in gm.log
    gm.click(next_turn)
    gm.click_chips("Miss")

    gm.click(next_turn)
    gm.click_zone("head")
    gm.click_chips("Hit", "9", "↵", "0", "1")
    assert gm["Goblin 2"].status == "dead"

    gm.click(next_turn)
    gm.click(next_turn)
    gm.click_action("all-out-attack")
    gm.click_chips("3", "7", "=", "2", "0", "↵", "0", "5")
    assert gm.asked == "The fight is over"
    gm.click_chips("Aftermath")
    assert any(b.text().startswith("Finish") for b in gm.focus.window().findChildren(QPushButton))


def test_the_keypad_stays_under_the_mouse_through_an_attack(sit_down):
    gm = sit_down(KLAUS, GOBLIN)
    pad = gm.window.panel.box.pad
    places = set()
    for digit in "378":
        places.add(pad.mapTo(gm.window, pad.rect().topLeft()).toTuple())
        gm.click_chips(digit)
    assert len(places) == 1
