"""Work is counted in calls, since a clock would make the test flaky."""

import sys
from contextlib import suppress

import pytest

from affray.engine.errors import AffrayError
from affray.exchange.importing.reader import read
from tests.exchange.blocks import ROWS

SHAPES = {
    "blocks": ("", f"Rat\n{ROWS}Skills: Swim\nArmour: Leather Jack\n\n"),
    "rows": ("Name,WS,BS,T\n", "Rat,25,0,15\n"),
    "pairs on one line": ("", "WS 35 T 30 "),
    "labels": ("", "WS BS "),
    "values": ("WS BS S T Ag Int WP Fel\n", "35 "),
    "one list": (f"{ROWS}Skills: ", "Swim,\n"),
    "one entry": (f"{ROWS}Weapons: Sword (", "zorp 3 "),
    "special rules": (f"{ROWS}Special Rules:\n", "Zorp: It does things.\n"),
    "unclosed quotes": ("Name,WS,T\n", 'a",1,"2\n'),
    "headers": ("", "Name,WS,BS,T\n"),
    "a table on its side": ("", "Name,Rat,Bat\nWS,x,y\n"),
    "headings": ("", "Main Profile "),
}


def calls_to_read(text):
    count = 0

    def tally(*_):
        nonlocal count
        count += 1

    sys.setprofile(tally)
    try:
        with suppress(AffrayError):
            read(text)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("shape", SHAPES)
def test_four_times_the_text_is_about_four_times_the_work(shape):
    start, part = SHAPES[shape]
    calls_to_read(start + part)
    assert calls_to_read(start + part * 400) < 4.5 * calls_to_read(start + part * 100)
