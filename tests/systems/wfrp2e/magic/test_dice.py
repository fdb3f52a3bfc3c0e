from itertools import product

import pytest

from affray.systems.wfrp2e.magic.dice import CastingDice, chances
from tests.systems.wfrp2e.magic.wizardry import caster, facing


@pytest.mark.parametrize(
    ("summed", "dark", "hedge"),
    [
        (1, False, False),
        (2, False, False),
        (4, False, False),
        (2, True, False),
        (2, False, True),
        (2, True, True),
    ],
)
def test_the_chances_are_those_of_reading_every_throw(summed, dark, hedge):
    count = summed + dark + hedge
    read = CastingDice("Casting", count, dark=dark, hedge=hedge, id="casting").read
    throws = [read(faces) for faces in product(range(1, 11), repeat=count)]
    for needed in (-2, summed, 7, 13, 10 * summed, 10 * summed + 1):
        dice = CastingDice("Casting", needed=needed, id="casting")
        reached = [throw for throw in throws if dice.succeeded(throw)]
        counted = (len(reached), sum(bool(t.sets) for t in throws), sum(bool(t.sets) for t in reached))
        assert chances(summed, needed, dark=dark, hedge=hedge) == pytest.approx(
            [n / 10**count for n in counted]
        )


def offered(anka, **keys):
    return [each.words for each in facing(anka).preview("cast", **keys).alternatives]


def test_the_preview_gives_the_chances_for_each_number_of_dice():
    assert offered(caster("Fire Ball", magic=3)) == [
        "1 die: casts 0%, curse 0%",
        "2 dice: casts 45%, curse 10%",
        "3 dice: casts 84%, curse 28%",
    ]
    assert offered(caster("Fire Ball"), with_ingredient=True)[0] == "1 die: casts 10%, curse 0%"


def test_a_prayers_chance_allows_for_the_wrath_that_undoes_it():
    # 90 throws of 100 reach 6. Eight of those are doubles, and 15% of wrath is a refusal.
    assert offered(caster("Cure Wounds"))[1] == "2 dice: casts 89%, wrath 10%"


def test_the_greatest_wizards_chances_are_given_too():
    assert offered(caster("Conflagration of Doom", magic=10))[-1] == "10 dice: casts over 99%, curse over 99%"
