"""Prose, a career table or a rules formula is never a creature."""

import pytest

from affray.engine.errors import AffrayError
from affray.exchange.importing.reader import read
from tests.exchange.blocks import POACHER, ROWS, numbers

NO_CREATURE = [
    "The guard has WS 45 and T 40 when he is sober.",
    "Example: Hans (WS 45, S 38, T 40) swings at the orc and misses.",
    "A character with Strength 3 and Dexterity 2 rolls five dice.",
    "SB = S/10, TB = T/10",
    "Wounds = 10 + TB\nMovement = 4 + Ag/20",
    "Damage: SB + 1d10 - TB",
    "Career;WS;BS;S;T;Ag;Int;WP;Fel;A;W\nBoatman;10;5;5;5;10;5;;;;2\nChampion;40;40;25;25;30;;20;;2;8",
    "Name,WS,BS,S,T,Ag,Career exits\nBoatman,10,5,5,5,10,Smuggler",
]


@pytest.mark.parametrize("text", NO_CREATURE)
def test_alone_it_is_refused(text):
    with pytest.raises(AffrayError, match=r"No stat block|career"):
        read(text)


@pytest.mark.parametrize("text", [*NO_CREATURE, "Prices\n12 24 36 48 60 72 84 96"])
def test_before_a_stat_block_it_makes_no_creature_and_changes_none(text):
    (creature,) = read(f"{text}\n\nMarsh Poacher\n{ROWS}").creatures
    assert (creature.profile.name, numbers(creature)) == ("Marsh Poacher", POACHER)


def test_a_whole_profile_in_a_sentence_is_a_creature():
    text = "He has WS 37, BS 28, S 41, T 36, Ag 32, Int 24, WP 29, Fel 22, A 2, W 13, M 5 if roused."
    assert numbers(read(text).creatures[0]) == POACHER


def test_several_numbers_in_a_sentence_are_pointed_out():
    reading = read(f"Two guards (WS 35, S 30, T 30, W 11) wait by the gate.\n\nMarsh Poacher\n{ROWS}")
    assert "made no creature" in reading.warnings[0]
