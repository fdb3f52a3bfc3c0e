"""Whatever is done to a file, it works or is refused with a message. Nothing else may be raised."""

import json
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affray.cli.report import report
from affray.engine.errors import AffrayError
from affray.engine.script.player import play
from affray.engine.session.session import Session
from affray.storage import encounters
from affray.storage.encounter_format import encode
from affray.storage.scripts import load_script, naming
from affray.systems import TITLES, system_for
from tests.storage.wandering import wander, wandered

JUNK = [None, True, -1, 0, 1, 2, 99, 10**30, 1.5, 1e308, "", "x", "7", "head", [], [0], [[]], {}, {"x": 1}]
SCRIPTS = {
    "wfrp2e": {
        "system": "wfrp2e",
        "combatants": [
            {"name": "Anka", "side": "party", "ws": 45, "weapons": ["Hand weapon"], "off_hand": "Shield"},
            {"name": "Bruno", "armour": ["Leather jack"], "skills": {"Dodge Blow": 0}, "talents": ["Sturdy"]},
            {
                "name": "Cur",
                "armour_points": {"head": 1},
                "start": {"wounds_left": 3, "conditions": ["prone"]},
            },
        ],
        "steps": [
            {
                "actor": "Anka",
                "action": "standard-attack",
                "target": "Bruno",
                "weapon": "Hand weapon",
                "modifier": 10,
                "defence": "dodge",
                "dice": [37, 90, 6],
            },
            {"actor": "Anka", "action": "end-turn"},
        ],
    },
    "scarterra": {
        "system": "scarterra",
        "combatants": [
            {"name": "Anka", "side": "party", "melee": 1, "weapons": ["Dagger"], "shield": "buckler"},
            {"name": "Bruno", "armour": "light", "track": "expendable", "merits": ["Living Weapon"]},
            {"name": "Cur", "start": {"bashing": 1, "lethal": 1, "conditions": ["prone"]}},
        ],
        "steps": [
            {"actor": "Anka", "action": "strike", "target": "Bruno", "weapon": "Dagger", "dice": [2, 3, 4]},
            {"actor": "Anka", "action": "end-turn"},
        ],
    },
}

seeds = st.integers(0, 2**32)


@cache
def saved(game):
    return encode(wandered(game, moves=12).encounter)


def places(value):
    """Each container within a JSON value, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def mutated(content, dice):
    if dice.random() < 0.1:
        cut = dice.randrange(len(content))
        return content[:cut] + dice.choice([b"", dice.randbytes(1) + content[cut + 1 :]])
    fields = json.loads(content)
    by_name = {}
    for container, key in places(fields):
        by_name.setdefault(key, []).append(container)
    # By name first, or the many fields of gear would crowd out the few of the fight.
    key = dice.choice(list(by_name))
    container = dice.choice(by_name[key])
    if dice.random() < 0.15:
        del container[key]
    else:
        container[key] = dice.choice(JUNK)
    return json.dumps(fields).encode()


def use(encounter, dice):
    session = Session(system_for(encounter.system), encounter, dice)
    report(encounter)
    for fighter in session.fight.fighters.values():
        session.system.present.sheet(session.fight, fighter)
    for _ in range(5):
        wander(session)
    with suppress(AffrayError):
        while encounter.undo:
            session.undo()


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("mutations") / "mutant.json"


@pytest.mark.parametrize("game", TITLES)
@settings(max_examples=100)
@given(seed=seeds)
def test_a_mutated_encounter_can_be_played_or_is_refused_by_name(path, game, seed):
    dice = Random(seed)
    path.write_bytes(content := mutated(saved(game), dice))
    try:
        encounter = encounters.load(path)
    except AffrayError as error:
        assert str(error).startswith(f"{path}: ")
    else:
        use(encounter, dice)
    assert path.read_bytes() == content


def played(path):
    script = load_script(path)
    with naming(path):
        return play(system_for(script.system), script).encounter


@pytest.mark.parametrize("game", TITLES)
def test_the_scripts_play_before_they_are_mutated(path, game):
    path.write_text(json.dumps(SCRIPTS[game]))
    assert played(path).fight.acting.name == "Bruno"


@pytest.mark.parametrize("game", TITLES)
@settings(max_examples=150)
@given(seed=seeds)
def test_a_mutated_script_plays_and_saves_or_is_refused_by_name(path, game, seed):
    path.write_bytes(mutated(json.dumps(SCRIPTS[game]).encode(), Random(seed)))
    try:
        encounter = played(path)
    except AffrayError as error:
        assert str(error).startswith(f"{path}: ")
    else:
        path.write_bytes(encode(encounter))
        assert report(encounters.load(path)) == report(encounter)
