"""The words that the window is given."""

import pytest

from affray.engine.turn import acting
from affray.systems.scarterra.actions.listed import ACTIONS, THE_NINE
from affray.systems.scarterra.pool import USUAL, Pool
from affray.systems.scarterra.system import SYSTEM
from tests.systems.scarterra.bout import PRONE, Bout, who

# About what fits on a laptop's screen, in an action's row and under the figure.
LINE = 54
WREN = {"name": "Wren", "on_paper": True}


def last_blow(bout):
    return next(line.blow for line in reversed(bout.session.encounter.log) if line.blow)


def test_willpower_is_offered_only_on_a_roll_that_takes_it():
    assert Pool("Strike", USUAL, id="attack", no_willpower="").hint.endswith("/ faces, ! Willpower")
    assert Pool("Damage", USUAL, id="damage").hint.endswith("/ faces")


def test_every_refusal_of_the_nine_fits_its_row():
    bout = Bout("Aldric", "Ogre", "Wolf", who("Guard", start={"shield_damage": 7, **PRONE}))
    rules = {
        refusal.rule
        for actor in ("Aldric", "Ogre", "Wolf")
        for target in ("Wolf", "Guard")
        for action in THE_NINE
        for refusal in acting.refusals(SYSTEM, bout.fight, bout.intent(actor, action.id, target))
    }
    assert len(rules) > 15
    assert [rule for rule in rules if len(rule) > LINE] == []


@pytest.mark.parametrize(
    ("action", "rolls", "caption", "aloud"),
    [
        ("strike", (1, 1, 1), "Torso: no wounds", "Aldric's long sword hits Guard harmlessly."),
        ("subdual-strike", (1, 2, 0), "Torso: 2 bashing", "Aldric's long sword strikes Guard on the torso."),
        ("shield-bash", (1, 1, 0), "Head: 1 bashing, disoriented", "Aldric's shield sends Guard reeling."),
        ("disarm", (1, 3), "Weapon arm: the short spear is dropped", "Aldric disarms Guard."),
        ("grapple", (1,), "Held", "Aldric takes hold of Guard."),
        (
            "trip",
            (1, 1, 0, "botch"),
            "Left leg: 1 bashing, falls prone for 1 more",
            "Aldric's long sword brings Guard down hard.",
        ),
        (
            "weapon-bash",
            (1, 3),
            "Weapon bashed: next attack +3 difficulty",
            "Aldric knocks Guard's short spear aside.",
        ),
        (
            "shield-sunder",
            (3, 8, 1),
            "Shield Destroyed, and 2 bashing",
            "Aldric's long sword shatters Guard's shield.",
        ),
    ],
)
def test_a_blow_is_told_in_one_short_line(action, rolls, caption, aloud):
    bout = Bout("Aldric", who("Guard", start={"shield_damage": 4}))
    bout.play("Aldric", action, "Guard", *rolls)
    assert (last_blow(bout).caption, last_blow(bout).aloud) == (caption, aloud)


def test_an_escape_is_shown_as_the_last_result():
    bout = Bout("Korg", "Guard")
    bout.play("Korg", "grapple", "Guard", 1)
    bout.play("Guard", "escape", None, 2, 1)
    blow = last_blow(bout)
    assert (blow.verdict, blow.working) == ("Escaped", "2 to escape against 1 to hold")
    assert blow.aloud == "Guard breaks free of Korg."


def test_a_full_expendable_track_is_called_incapacitated():
    guard = Bout("Korg", who("Guard", start={"lethal": 5}))["Guard"]
    assert SYSTEM.present.gauge(guard).boxes[-1].label == "Incapacitated"
    assert SYSTEM.present.aftermath(guard)[0] == "Incapacitated: 5 lethal."


def test_a_character_on_paper_is_told_how_much_harder_each_manoeuvre_is():
    bout = Bout(WREN, "Guard")
    preview = ACTIONS["weapon-bash"].preview(bout.fight, bout.intent("Wren", "weapon-bash", "Guard"))
    assert preview.summary == "own pool, difficulty +3"


@pytest.mark.parametrize(
    ("target", "label"),
    [(who("Bandit", start={"conditions": ["held"]}), "none open"), (WREN, "dodge (usual)")],
)
def test_a_defence_is_called_the_best_only_when_it_was_weighed(target, label):
    bout = Bout("Korg", target)
    defence = ACTIONS["strike"].settings(bout.fight, bout.intent("Korg", "strike", target["name"]))[0]
    assert defence.choices["best"] == label


def test_healing_says_what_is_left_and_fades_the_marks_on_the_figure():
    bout = Bout("Korg", "Nessa")
    bout.play("Korg", "strike", "Nessa", 1, 2, 0)
    bout.play("Korg", "strike", "Nessa", 1, 2, 0, location="head", override=True)
    bout.play("Nessa", "gm-heal", amount=3)
    assert (bout.log[-1], bout["Nessa"].marks) == ("Nessa heals 3, leaving 1 lethal", {"head": 1})
    bout.play("Nessa", "gm-heal", amount=3)
    assert (bout.log[-1], bout["Nessa"].marks) == ("Nessa heals 1, and is unhurt", {})


def test_the_dead_count_as_wounded_or_worse():
    bout = Bout("Korg", "Bandit")
    before = bout.fight.copy().fighters[bout["Bandit"].id]
    bout.play("Korg", "strike", "Bandit", 1, 6)
    assert SYSTEM.tactic.risks(before, bout["Bandit"]) == ["dead", "wounded"]


def test_the_wound_penalty_is_the_first_badge():
    guard = Bout("Korg", who("Guard", start={"lethal": 4, **PRONE}))["Guard"]
    assert [badge.text for badge in SYSTEM.present.badges(guard)] == ["−3 dice", "Prone"]


def test_a_simple_round_starts_with_one_action():
    bout = Bout("Korg", "Guard", round_mode="simple")
    assert SYSTEM.present.budget(bout.fight, bout["Korg"]) == "one action left"


def test_the_aftermath_has_a_word_for_a_character_on_paper():
    assert SYSTEM.present.aftermath(Bout(WREN, "Guard")["Wren"]) == ["Wounds are on the player's sheet."]


@pytest.mark.parametrize(
    ("levels", "struck", "burnt"),
    [
        (4, "Korg's bearded axe strikes Wolf on the body.", "Wolf is hurt."),
        (5, "Korg's bearded axe fells Wolf.", "Wolf goes down."),
        (6, "Korg's bearded axe kills Wolf.", "Wolf is killed."),
    ],
)
def test_a_fall_or_a_death_is_read_aloud_as_that(levels, struck, burnt):
    bout = Bout("Korg", "Wolf")
    bout.play("Korg", "strike", "Wolf", 1, levels)
    assert last_blow(bout).aloud == struck
    bout.session.undo()
    bout.play("Wolf", "gm-damage", amount=levels)
    assert last_blow(bout).aloud == burnt
