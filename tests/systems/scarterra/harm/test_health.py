"""Wounds, soak, Willpower, fatigue and healing."""

import pytest

from affray.engine.errors import AffrayError, BadAnswer
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.system import SYSTEM
from tests.systems.scarterra.bout import Bout, who

WOUNDED = {"lethal": 6}


def test_the_penalty_is_that_of_the_last_box():
    hurt = [Bout(who("Aldric", start={"bashing": n}))["Aldric"] for n in range(10)]
    assert [health.penalty(fighter) for fighter in hurt] == [0, 0, 0, 0, 1, 1, 2, 2, 3, 5]


def test_every_action_pool_shows_the_wound_penalty():
    weapons = {"shoot": "Short bow", "load-in-haste": "Short bow", "throw": "Dagger"}
    shown = {}
    for action in SYSTEM.rules.actions.values():
        bout = Bout(who("Aldric", weapons=[weapons.get(action.id, "Mace")], start=WOUNDED), "Sergeant")
        if action.id == "squeeze":
            bout.play("Aldric", "bear-hug", "Sergeant", 1, 0)
        if action.id == "escape":
            bout.play("Sergeant", "grapple", "Aldric", 1)
        sums = action.preview(bout.fight, bout.intent("Aldric", action.id, "Sergeant")).sums
        if sums:
            shown[action.id] = "− 2 wounds" in str(sums[0])
    assert len(shown) == 16
    assert all(shown.values())


@pytest.mark.parametrize(
    ("defence", "pool"), [("dodge", "3d/6"), ("parry", "5d/6"), ("shield-parry", "5d/5"), ("block", "3d/7")]
)
def test_wounds_cost_defence_dice_but_never_notice_soak_or_footing(defence, pool):
    bout = Bout("Nessa", who("Aldric", start=WOUNDED))
    pools = bout.play("Nessa", "trip", "Aldric", 1, 1, 0, 1, 1, 1, defence=defence, position="flank")
    assert pools == ["4d/6", "7d/9", pool, "5d/6", "9d/6", "5d/8"]


@pytest.mark.parametrize(
    ("target", "soaks"),
    [
        ("Bandit", [2, 0, 0]),
        ("Guard", [5, 3, 3]),
        ("Skeleton", [2, 2, 0]),
        (who("Ogre", natural_armour=2), [10, 10, 5]),
    ],
)
def test_soak_by_kind_of_damage(target, soaks):
    for kind, dice in zip(health.KINDS, soaks, strict=True):
        bout = Bout(target)
        pools = bout.play(bout.fight.acting.name, "gm-damage", None, *[0] * bool(dice), amount=1, type=kind)
        assert pools == [f"{dice}d/6"] * bool(dice)


@pytest.mark.parametrize(
    ("start", "kind", "amount", "wounds", "status"),
    [
        ({"lethal": 1}, "bashing", 4, (4, 1, 0), "fighting"),
        ({}, "bashing", 10, (0, 5, 0), "fighting"),
        ({}, "bashing", 11, (0, 5, 0), "dead"),
        ({"bashing": 3, "lethal": 1}, "aggravated", 3, (1, 1, 3), "fighting"),
        ({"lethal": 5}, "aggravated", 1, (0, 5, 0), "dead"),
    ],
)
def test_a_full_track_worsens_its_bashing_and_then_kills(start, kind, amount, wounds, status):
    bout = Bout(who("Bandit", start=start))
    bout.play("Bandit", "gm-damage", amount=amount, type=kind, soak=False)
    assert (bout.wounds("Bandit"), bout["Bandit"].status) == (wounds, status)


def test_the_track_shows_the_worst_wounds_on_top():
    gauge = SYSTEM.present.gauge(
        Bout(who("Bandit", start={"bashing": 1, "lethal": 2, "aggravated": 1}))["Bandit"]
    )
    assert [(box.mark, box.penalty) for box in gauge.boxes] == [
        ("*", "0"),
        ("X", "−1"),
        ("X", "−1"),
        ("/", "−3"),
        ("", "−5"),
    ]
    assert (gauge.left, gauge.words) == (1, "mauled")


def test_the_incapacitated_are_hit_without_a_roll_and_still_soak():
    bout = Bout("Aldric", who("Guard", start={"bashing": 5}))
    assert bout.play("Aldric", "strike", "Guard", 2, 1, willpower=True) == ["7d/6", "3d/6"]
    assert (bout.wounds("Guard"), bout["Aldric"].willpower_spent) == ((4, 1, 0), 0)


def test_a_damage_pool_is_never_under_one_die():
    bout = Bout(who("Guard", strength=1, melee=5, start={"lethal": 4}), "Bandit")
    assert bout.play("Guard", "shield-bash", "Bandit", 3, 0) == ["4d/7", "1d/6"]


def test_one_who_is_healed_comes_round_prone():
    bout = Bout(who("Guard", start={"bashing": 1, "lethal": 4}))
    bout.play("Guard", "gm-heal", amount=2)
    assert (bout.wounds("Guard"), bout["Guard"].conditions) == ((0, 3, 0), ["prone"])


def test_correcting_the_gauge_never_kills():
    bout = Bout(who("Guard", start={"lethal": 1}))
    bout.session.do("Edit", lambda table, fight: SYSTEM.rules.set_health(table, fight, fight.fighters[1], 0))
    assert (bout.wounds("Guard"), bout["Guard"].status, SYSTEM.rules.idle(bout["Guard"])) == (
        (0, 5, 0),
        "fighting",
        "incapacitated",
    )


def test_a_dodge_takes_levels_off_an_area_effect():
    bout = Bout("Bandit")
    assert bout.play("Bandit", "gm-damage", None, 3, amount=4, area=True) == ["4d/6"]
    assert bout["Bandit"].lethal == 1
    assert bout.session.latest_blow.working.startswith("4 damage − 3 dodge = 1 lethal")


@pytest.mark.parametrize(("faces", "damage"), [("7 1 1 1", "6d/6"), ("9 8 1 2", "7d/6"), ("1 1 2 2", "6d/6")])
def test_willpower_always_leaves_a_success_and_does_not_stop_ones_cancelling(faces, damage):
    bout = Bout("Bandit", "Wolf")
    assert bout.play("Bandit", "strike", "Wolf", faces, 0, willpower=True)[1] == damage
    assert bout["Bandit"].willpower_spent == 1


def test_willpower_is_one_point_a_round_while_it_lasts():
    bout = Bout("Skeleton", "Bandit")
    bout.play("Skeleton", "strike", "Bandit", 0, 0, willpower=True)
    bout.refuses("one point", "Bandit", "strike", "Skeleton", defence="dodge", defence_willpower=True)
    bout.next_round()
    bout.refuses("no Willpower left", "Skeleton", "strike", "Bandit", willpower=True)


def test_typed_willpower_is_spent_once_and_never_on_damage():
    bout = Bout("Nessa", who("Aldric", side="party"))
    bout.session.act(bout.intent("Nessa", "trip", "Aldric", defence="dodge"))
    bout.type("!2", "!0")
    with pytest.raises(BadAnswer, match="only on an action or a footing roll"):
        bout.type("!3")
    bout.type("0")
    with pytest.raises(BadAnswer, match="one point"):
        bout.type("!0")
    bout.type("B")
    assert (bout["Nessa"].willpower_spent, bout["Aldric"].willpower_spent, bout["Aldric"].bashing) == (
        1,
        1,
        1,
    )


def test_willpower_cancels_wound_penalties_for_the_round():
    bout = Bout(who("Aldric", start=WOUNDED), "Bandit")
    bout.play("Aldric", "ignore-wounds")
    assert bout.play("Aldric", "strike", "Bandit", 1, 0) == ["7d/6", "7d/6"]
    bout.next_round()
    assert bout.play("Aldric", "strike", "Bandit", 0) == ["5d/6"]
    assert bout.play("Aldric", "gm-willpower-roll", None, 1) == ["6d/6"]


def test_fatigue_grows_harder_costs_dice_and_ends_in_collapse():
    bout = Bout("Aldric", "Bandit")
    assert [bout.play("Aldric", "gm-fatigue", None, roll)[0] for roll in (1, 0, 0, 0)] == [
        "3d/3",
        "3d/4",
        "3d/5",
        "3d/6",
    ]
    assert bout.play("Aldric", "strike", "Bandit", 1, 0) == ["4d/6", "4d/6"]
    bout.play("Aldric", "gm-fatigue", None, 0)
    assert SYSTEM.rules.idle(bout["Aldric"]) == "unconscious"
    bout.play("Aldric", "gm-recover")
    assert (bout["Aldric"].fatigue, SYSTEM.rules.idle(bout["Aldric"])) == (0, "")


def treat(bout, id, **values):
    tool = next(tool for tool in SYSTEM.rules.aftermath_tools if tool.id == id)
    bout.session.do(id, lambda table, fight: tool.apply(table, fight, fight.fighters[1], values))


def test_the_aftermath_says_that_one_drained_to_nothing_is_incapacitated():
    bout = Bout("Aldric")

    def drain(dots):
        bout.session.do(
            "Drain", lambda table, fight: health.drain(table, fight, fight.fighters[1], "dexterity", dots)
        )
        return SYSTEM.present.aftermath(bout["Aldric"])

    assert drain(2) == ["Dexterity is drained by 2."]
    assert drain(1) == ["Incapacitated while an attribute is drained to 0.", "Dexterity is drained by 3."]


def test_natural_healing_clears_the_lowest_box_first():
    bout = Bout(who("Aldric", start={"bashing": 4, "lethal": 6}))
    assert SYSTEM.present.aftermath(bout["Aldric"]) == [
        "Incapacitated: 6 lethal, 4 bashing.",
        "The bashing heals in 22 hours.",
        "The next box takes a month and a Stamina roll at difficulty 5.",
    ]
    treat(bout, "rest", hours=20)
    assert bout.wounds("Aldric") == (2, 6, 0)
    treat(bout, "convalesce")
    assert bout.session.question.question.brief == "3 dice at 5"
    bout.type("1")
    assert bout.wounds("Aldric") == (0, 5, 0)


def test_wounds_willpower_and_shield_damage_outlast_the_fight_and_the_rest_does_not():
    bout = Bout(who("Aldric", start={"lethal": 2, "shield_damage": 3}), "Nessa", "Korg")
    bout.play("Aldric", "strike", "Nessa", 0, 0, willpower=True)
    bout.play("Nessa", "weapon-bash", "Aldric", 1, 2)
    bout.play("Korg", "disarm", "Aldric", 1, 4)
    kept = SYSTEM.rules.carried(bout["Aldric"])
    assert (kept.lethal, kept.shield_damage, kept.willpower_spent) == (2, 3, 1)
    assert (kept.hand, kept.dropped, kept.effects, kept.a_done) == (0, (), (), 0)


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ({"lethal": 6}, "do not fit in 5 boxes"),
        ({"shield_damage": 1}, "no shield"),
        ({"bashing": "2"}, "whole number"),
    ],
)
def test_an_impossible_start_is_refused(start, message):
    with pytest.raises(AffrayError, match=message):
        Bout(who("Bandit", start=start))
