"""The step from format 1. The files of `format_1_grapples/` were written by version 0.1: never edit them.

In each, one fighter takes hold of the other, ends the turn and lets go, and the letting go is then undone.
"""

import json
from pathlib import Path

import pytest

from affray.engine.session.session import Session
from affray.storage.documents import BadFile
from affray.storage.encounters import load
from affray.systems import TITLES, system_for

FROZEN = Path(__file__).with_name("format_1_grapples")
ENGAGED, HOLDS = (1, "engages", 2), (1, "holds", 2)


def state(session):
    return session.fight.relations, [bool(f.conditions) for f in session.fight.fighters.values()]


@pytest.fixture(params=TITLES)
def session(request):
    return Session(system_for(request.param), load(FROZEN / f"{request.param}.json"))


def test_a_grapple_comes_over_with_its_undo_and_redo(session):
    held = ((ENGAGED, HOLDS), [True, True])
    assert state(session) == held
    session.redo()
    assert state(session) == ((ENGAGED,), [False, False])
    for _ in range(3):
        assert state(session) != ((), [False, False])
        session.undo()
    assert state(session) == ((), [False, False])
    session.redo()
    assert (state(session), session.fight.fighters[2].engaged) == (held, (1,))


def test_the_hold_ends_when_its_holder_is_out(session):
    session.do("Out", lambda table, fight: fight.set_status(fight.fighters[1], "out"))
    assert state(session) == ((), [False, False])


@pytest.mark.parametrize("junk", [None, 7, "x", [7], {"1": 7}, {"x": {"effects": 7}}])
def test_a_damaged_old_file_is_refused_in_words(tmp_path, junk):
    fields = json.loads((FROZEN / "wfrp2e.json").read_bytes())
    fields["fight"]["fighters"] = fields["undo"][1]["fighters"] = junk
    (path := tmp_path / "fight.json").write_text(json.dumps(fields))
    with pytest.raises(BadFile, match=r"fight\.fighters"):
        load(path)
