import pytest

from affray.engine.turn import roster
from affray.systems.scarterra.system import SYSTEM
from tests.systems.scarterra.bout import Bout, who


def grappled(action="grapple", *damage):
    bout = Bout("Korg", "Aldric", who("Brenna", weapons=["Dagger"], side="party"))
    assert bout.play("Korg", action, "Aldric", 2, *damage)[0] == "7d/7"
    return bout


def test_a_grapple_hampers_weapons_and_opens_the_held_to_others():
    bout = grappled()
    assert (bout["Korg"].conditions, bout["Aldric"].conditions) == (
        ["holding", "grappling"],
        ["held", "grappling"],
    )
    assert bout.play("Aldric", "strike", "Korg", 0) == ["7d/8"]
    assert bout.play("Brenna", "strike", "Aldric", 0, 0, defence="block") == ["9d/6", "5d/7"]
    assert bout.play("Korg", "brawl", "Aldric", 0, weapon="Humanoid bite") == ["5d/5"]


def test_a_humanoid_bites_only_in_a_grapple():
    Bout("Korg", "Aldric").refuses("no Humanoid bite", "Korg", "brawl", "Aldric", weapon="Humanoid bite")


@pytest.mark.parametrize(("own", "free"), [(2, False), (3, True)])
def test_escaping_takes_strictly_more_and_resisting_costs_nothing(own, free):
    bout = grappled()
    assert bout.play("Aldric", "escape", None, own, 2) == ["5d/6", "7d/6"]
    assert (bout["Aldric"].has("held"), bout["Korg"].has("holding"), bout["Korg"].b_done) == (
        not free,
        not free,
        0,
    )


def test_a_bear_hug_squeezes_until_the_victim_wins():
    bout = grappled("bear-hug", 2, 0)
    bout.next_round()
    assert bout.play("Korg", "squeeze", None, 2, 2, 3, 2) == ["7d/6", "5d/6", "4d/6", "9d/6"]
    bout.next_round()
    bout.play("Korg", "squeeze", None, 1, 2)
    assert (bout["Aldric"].bashing, bout["Aldric"].effects, bout["Korg"].effects) == (3, (), ())


@pytest.mark.parametrize(
    "end",
    [
        lambda bout: bout.play("Korg", "let-go"),
        lambda bout: bout.play("Korg", "gm-damage", amount=10, soak=False),
        lambda bout: bout.play("Korg", "gm-condition", condition="grappling", lift=True),
        lambda bout: bout.session.do(
            "", lambda t, fight: roster.remove(SYSTEM, t, fight, [fight.fighters[1]])
        ),
    ],
)
def test_a_grapple_ends_with_its_holder(end):
    bout = grappled()
    end(bout)
    assert bout["Aldric"].effects == ()


def archer(weapon="Short bow", **changes):
    return Bout(who("Bandit", weapons=[weapon], **changes), "Wolf")


@pytest.mark.parametrize(
    ("yards", "pool"), [(2, "4d/5"), (3, "4d/6"), (60, "4d/6"), (61, "4d/7"), (120, "4d/7")]
)
def test_a_bows_range(yards, pool):
    assert archer().play("Bandit", "shoot", "Wolf", 0, yards=yards) == [pool]


def test_nothing_reaches_past_its_range():
    archer().refuses("reaches 120 yards", "Bandit", "shoot", "Wolf", yards=121)
    archer("Short spear").refuses("reaches 20 yards", "Bandit", "throw", "Wolf", yards=21)


def test_a_crossbows_damage_ignores_strength_and_wounds():
    assert archer("Crossbow", start={"lethal": 2}).play("Bandit", "shoot", "Wolf", 2, 0) == ["3d/6", "8d/6"]


def test_a_side_arm_throw_leaves_the_weapon_to_be_picked_up():
    bout = archer("Hand axe", strength=4)
    assert bout.play("Bandit", "throw", "Wolf", 1, 0, yards=4, side_arm=True) == ["5d/7", "10d/6"]
    assert (bout.weapon("Bandit"), bout["Bandit"].engaged) == (None, ())
    bout.play("Bandit", "pick-up")
    assert bout.weapon("Bandit") == "Hand axe"


def test_aim_builds_up_to_perception_and_goes_with_the_shot():
    bout = archer()
    for _ in range(3):
        bout.play("Bandit", "aim", "Wolf")
        bout.next_round()
    assert bout.play("Bandit", "shoot", "Wolf", 0) == ["6d/6"]
    bout.next_round()
    bout.refuses("not loaded", "Bandit", "shoot", "Wolf")
    bout.play("Bandit", "reload")
    assert bout.play("Bandit", "shoot", "Wolf", 0) == ["4d/6"]


def test_loading_and_shooting_in_one_action_takes_two_successes():
    bout = archer()
    bout.play("Bandit", "shoot", "Wolf", 0)
    bout.next_round()
    assert bout.play("Bandit", "load-in-haste", None, 2) == ["4d/7"]
    assert bout.play("Bandit", "shoot", "Wolf", 0) == ["1d/6"]
    bout.next_round()
    bout.play("Bandit", "split")
    bout.refuses("takes a roll", "Bandit", "reload")
    bout.play("Bandit", "load-in-haste", None, 1)
    bout.refuses("already used", "Bandit", "shoot", "Wolf")


def test_a_scripts_strike_is_a_bite_for_a_wolf_and_a_shot_at_a_distance():
    bout = archer()
    assert bout.play("Bandit", "strike", "Wolf", 0, yards=80) == ["4d/7"]
    assert bout.play("Wolf", "strike", "Bandit", 1, 0) == ["5d/6", "4d/6"]


def test_a_carried_weapon_must_be_drawn_and_is_clumsy_in_the_off_hand():
    bout = Bout("Nessa", "Wolf")
    bout.refuses("no Flail in hand", "Nessa", "strike", "Wolf", weapon="Flail")
    bout.play("Nessa", "draw", weapon="flail", off_hand=True)
    assert bout.play("Nessa", "strike", "Wolf", 0, weapon="Flail") == ["6d/8"]


def test_a_weapon_picked_up_from_a_foe_changes_owner():
    bout = Bout("Nessa", "Bandit")
    bout.play("Nessa", "disarm", "Bandit", 1, 3)
    bout.play("Nessa", "pick-up", weapon="Hand axe")
    bout.play("Bandit", "draw")
    assert (bout.weapon("Nessa"), bout.weapon("Bandit")) == ("Hand axe", "Club")
    assert [weapon.name for weapon in bout["Bandit"].profile.weapons] == ["Club", "Short bow"]
