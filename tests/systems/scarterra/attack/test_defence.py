import pytest

from affray.engine.dice.questions import Answer
from affray.systems.scarterra.system import SYSTEM
from tests.systems.scarterra.bout import PRONE, Bout, who

ARCHER = who("Bandit", weapons=["Short bow"])
MOB = [who("Bandit", name=name) for name in "XYZ"]


@pytest.mark.parametrize(
    ("attacker", "action", "defender", "defence", "pool"),
    [
        ("Bandit", "strike", "Nessa", "parry", "6d/6"),
        ("Bandit", "strike", who("Korg", weapons=[{"like": "War hammer", "difficulty": 9}]), "parry", "5d/9"),
        ("Bandit", "strike", who("Korg", weapons=[{"like": "Trident", "difficulty": 3}]), "parry", "5d/3"),
        ("Wolf", "brawl", "Aldric", "parry", "7d/7"),
        ("Wolf", "brawl", "Aldric", "shield-parry", "7d/5"),
        ("Wolf", "brawl", "Brenna", "block", "5d/6"),
        ("Bandit", "strike", who("Sergeant", merits=[]), "shield-parry", "5d/6"),
        ("Bandit", "strike", "Aldric", "block", "5d/7"),
        ("Bandit", "strike", who("Brenna", merits=["Living Weapon"]), "block", "5d/6"),
        (ARCHER, "shoot", who("Brenna", merits=["Arrow Deflector"]), "block", "5d/6"),
        (ARCHER, "shoot", who("Brenna", start=PRONE), "dodge", "7d/6"),
    ],
)
def test_a_declared_defence_is_rolled_even_after_a_failed_attack(attacker, action, defender, defence, pool):
    bout = Bout(attacker, defender)
    one, other = (fighter.name for fighter in bout.fight.fighters.values())
    assert bout.play(one, action, other, 0, 1, defence=defence)[1] == pool


@pytest.mark.parametrize(
    ("rule", "attacker", "action", "defender", "defence"),
    [
        ("weapon in hand", "Bandit", "strike", "Wolf", "parry"),
        ("needs a shield", "Bandit", "strike", "Korg", "shield-parry"),
        ("Useless shield", "Bandit", "strike", who("Guard", start={"shield_damage": 6}), "shield-parry"),
        ("heavy armour", "Bandit", "strike", "Korg", "block"),
        ("cannot be parried", ARCHER, "shoot", "Aldric", "parry"),
        ("cannot be parried", ARCHER, "shoot", "Aldric", "shield-parry"),
        ("Arrow Deflector", ARCHER, "shoot", "Aldric", "block"),
        ("no dice left", "Bandit", "strike", who("Guard", start={"lethal": 4}), "dodge"),
        ("incapacitated", "Bandit", "strike", who("Guard", start={"lethal": 5}), "dodge"),
        ("unaware", "Bandit", "strike", who("Guard", start={"conditions": ["surprised"]}), "dodge"),
        ("In a grapple", "Bandit", "strike", who("Aldric", start={"conditions": ["held"]}), "dodge"),
        ("In a grapple", "Bandit", "strike", who("Aldric", start={"conditions": ["held"]}), "parry"),
    ],
)
def test_an_illegal_defence_names_its_rule(rule, attacker, action, defender, defence):
    bout = Bout(attacker, defender)
    one, other = (fighter.name for fighter in bout.fight.fighters.values())
    bout.refuses(rule, one, action, other, defence=defence)


@pytest.mark.parametrize(
    ("changes", "close", "ranged"),
    [
        ({}, 1, 2),
        ({"merits": []}, 0, 2),
        ({"strength": 2}, 1, 0),
        ({"start": {"shield_damage": 5}}, 1, 1),
        ({"start": {"shield_damage": 6}}, 0, 0),
        ({"start": PRONE}, 0, 0),
        ({"start": {"conditions": ["grappling"]}}, 0, 0),
    ],
)
def test_passive_defence(changes, close, ranged):
    bout = Bout(who("Sergeant", **changes), "Aldric", ARCHER)
    assert bout.play("Aldric", "strike", "Sergeant", 0)[0].endswith(f"/{6 + close}")
    assert bout.play("Bandit", "shoot", "Sergeant", 0) == [f"4d/{6 + ranged}"]


def test_one_b_action_covers_the_round_at_a_die_fewer_each_time():
    bout = Bout("Aldric", *MOB)
    kinds = zip("XYZ", ("parry", "dodge", "shield-parry"), strict=True)
    assert [bout.play(name, "strike", "Aldric", 0, 0, defence=kind)[1] for name, kind in kinds] == [
        "7d/6",
        "4d/6",
        "5d/5",
    ]
    bout.next_round()
    assert bout.play("X", "strike", "Aldric", 0, 0, defence="parry")[1] == "7d/6"


def test_a_b_action_spent_on_moving_leaves_no_defence_unless_a_is_traded():
    bout = Bout("Aldric", *MOB)
    bout.play("Aldric", "move")
    bout.play("Aldric", "strike", "X", 0)
    bout.refuses("already used this round's A action", "Aldric", "strike", "X")
    bout.refuses("no action left", "X", "strike", "Aldric", defence="dodge")
    bout.next_round()
    bout.play("Aldric", "move")
    assert bout.play("X", "strike", "Aldric", 0, 0, defence="dodge")[1] == "5d/6"


def test_a_defence_that_is_part_of_a_split_b_keeps_that_parts_penalty():
    bout = Bout(who("Aldric", start=PRONE), *MOB)
    bout.play("Aldric", "split", parts=2, which_action="b")
    bout.play("Aldric", "stand")
    assert [bout.play(name, "strike", "Aldric", 0, 0, defence="parry")[1] for name in "XY"] == [
        "4d/6",
        "3d/6",
    ]


def test_three_parts_lose_three_four_and_five_dice_but_no_damage():
    bout = Bout("Aldric", "Bandit")
    bout.play("Aldric", "split", parts=3)
    assert bout.play("Aldric", "strike", "Bandit", 1, 0) == ["4d/6", "7d/6"]
    bout.play("Aldric", "move")
    assert bout.play("Aldric", "trip", "Bandit", 0) == ["2d/7"]
    bout.refuses("already used", "Aldric", "strike", "Bandit")


def test_both_actions_on_defence_roll_twice_and_a_botch_spoils_the_total():
    bout = Bout("Aldric", *MOB)
    bout.play("Aldric", "full-defence")
    bout.refuses("already used", "Aldric", "strike", "X")
    assert bout.play("X", "strike", "Aldric", 3, 2, 1, defence="dodge") == ["4d/8", "5d/6", "5d/6"]
    assert bout.play("Y", "strike", "Aldric", 1, 4, "botch", 0, defence="dodge")[1:] == [
        "4d/6",
        "4d/6",
        "7d/6",
    ]
    pools = bout.play("Z", "strike", "Aldric", 2, 3, "botch", 0, defence="dodge", defence_willpower=True)
    assert (pools[3], bout["Aldric"].willpower_spent) == ("7d/6", 1)


def test_both_actions_can_be_given_when_attacked_but_only_with_a_unused():
    bout = Bout("Bandit", "Aldric")
    assert len(bout.play("Bandit", "strike", "Aldric", 0, 1, 1, defence="parry", full_defence=True)) == 3
    bout.refuses("already used", "Aldric", "strike", "Bandit")
    bout.next_round()
    bout.play("Bandit", "strike", "Aldric", 0)
    bout.refuses("unused A action", "Aldric", "strike", "Bandit", defence="dodge", full_defence=True)


def test_a_simple_round_gives_one_defence_or_a_full_defence_of_one_kind():
    bout = Bout(*MOB, "Aldric", round_mode="simple")
    bout.play("X", "strike", "Aldric", 0, 0, defence="dodge")
    bout.refuses("no action left", "Y", "strike", "Aldric", defence="dodge")
    bout.next_round()
    assert bout.play("X", "strike", "Aldric", 0, 0, defence="parry", full_defence=True)[1:] == ["7d/6"]
    bout.refuses("full defence is a parry", "Y", "strike", "Aldric", defence="dodge")
    assert bout.play("Y", "strike", "Aldric", 0, 0, defence="shield-parry")[1] == "6d/5"


@pytest.mark.parametrize(
    ("position", "notice", "pools"),
    [
        ("flank", 1, ["4d/6", "5d/8"]),
        ("flank", 2, ["4d/6", "4d/8"]),
        ("rear", 1, ["4d/8", "6d/7"]),
        ("rear", 2, ["4d/8", "4d/8"]),
    ],
)
def test_noticing_a_blindside_takes_the_attackers_stealth(position, notice, pools):
    assert Bout("Bandit", "Aldric").play("Bandit", "strike", "Aldric", notice, 0, position=position) == pools


def test_the_unaware_get_no_roll_to_notice():
    assert Bout("Bandit", "Aldric").play("Bandit", "strike", "Aldric", 0, position="rear", unaware=True) == [
        "6d/7"
    ]


def test_prone_and_blind_attackers():
    bout = Bout(who("Aldric", start=PRONE), ARCHER)
    assert bout.play("Aldric", "strike", "Bandit", 0, unseen=True) == ["5d/8"]
    bout.refuses("can be seen", "Bandit", "shoot", "Aldric", unseen=True)


def offered(bout, *declared, **settings):
    intent = bout.intent(*declared, **settings)
    return {s.id: dict(s.choices) for s in SYSTEM.rules.actions[intent.action].settings(bout.fight, intent)}


def test_only_legal_defences_are_offered_with_the_best_first():
    bout = Bout("Korg", "Guard")
    choices = offered(bout, "Korg", "strike", "Guard")
    assert list(choices["defence"].values()) == [
        "shield parry (best)",
        "dodge",
        "parry",
        "shield parry",
        "none",
    ]
    assert list(choices["forbidden_defence"]) == ["none", "block"]
    assert offered(bout, "Korg", "shield-sunder", "Guard")["defence"]["best"] == "dodge (best)"


def test_the_app_never_gives_up_an_attack_to_defend():
    bout = Bout("Korg", "Guard", round_mode="simple")
    assert offered(bout, "Korg", "strike", "Guard")["defence"]["best"] == "none (will attack)"


def test_a_defence_is_remembered_and_gives_way_while_it_is_illegal():
    bout = Bout("Aldric", "Korg", ARCHER)
    bout.play("Korg", "strike", "Aldric", 0, 0, defence="parry")
    assert bout.intent("Korg", "strike", "Aldric").settings == {"defence": "parry"}
    assert bout.intent("Bandit", "shoot", "Aldric").settings == {}


def test_a_gm_who_asked_to_be_asked_picks_the_defence_before_any_die():
    bout = Bout("Korg", "Guard")
    bout["Guard"].asks = True
    bout.session.act(bout.intent("Korg", "strike", "Guard"))
    assert (bout.session.question.question.name, bout.session.question.question.best) == (
        "Defence",
        "shield-parry",
    )
    bout.session.answer(Answer(choice="dodge"))
    bout.type("0")
    assert [asked.question.name for asked in bout.session.last.asked] == ["Defence", "Strike", "Dodge"]
