"""The bundled gear."""

import pytest

from affray.systems.scarterra.sheet.gear import WEAPONS
from tests.systems.scarterra.bout import Bout, who


@pytest.mark.parametrize(
    ("name", "numbers", "traits"),
    [
        ("Cudgel", (6, 1, 2, 3, False), {"Light", "Convertible"}),
        ("Mace", (7, 2, 3, 4, False), {"Light"}),
        ("Club", (6, 2, 3, 3, False), {"Throwable", "Convertible"}),
        ("Quarterstaff", (6, 2, 2, 2, True), {"Convertible", "Parrying"}),
        ("Great club", (6, 2, 4, 4, True), {"Convertible"}),
        ("Morning star", (7, 3, 4, 5, False), {"Convertible"}),
        ("Heavy mace", (7, 2, 5, 6, True), {"Convertible"}),
        ("War hammer", (7, 3, 5, 7, False), {"Shield Breaker", "Top Heavy"}),
    ],
)
def test_the_blunt_weapons_are_the_authors_and_lethal(name, numbers, traits):
    weapon = WEAPONS[name]
    assert (weapon.difficulty, weapon.min_strength, weapon.soft, weapon.hard, weapon.two_handed) == numbers
    assert (set(weapon.traits), weapon.deals) == (traits, "lethal")


def test_a_club_that_was_saved_with_its_old_numbers_keeps_them():
    saved = {"name": "Club", "soft": 2, "hard": 2, "traits": ["Subdual"], "damage": "bashing"}
    bout = Bout(who("Bandit", weapons=[saved]), "Wolf")
    assert bout.play("Bandit", "strike", "Wolf", 1, 3, 0) == ["4d/6", "4d/6", "2d/6"]
    assert bout.wounds("Wolf") == (3, 0, 0)
