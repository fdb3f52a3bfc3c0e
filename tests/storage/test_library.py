import json

import pytest

from affray.engine.errors import AffrayError
from affray.storage.library import CREATURES, Library, catalogue
from affray.systems import TITLES, system_for

WFRP = system_for("wfrp2e")
GOBLIN = WFRP.creatures["Goblin"]

BAD_FILES = {
    "cut short": b'{"kind": "library entry", "form',
    "not text": b"\xff\xfe\x00\x80",
    "a list": b"[]",
    "another kind": b'{"kind": "party", "format": 1}',
    "too new": b'{"kind": "library entry", "format": 99}',
    "another game": b'{"kind": "library entry", "format": 1, "system": "scarterra", "item": {"name": "X"}}',
    "no item": b'{"kind": "library entry", "format": 1, "system": "wfrp2e"}',
    "a bad number": b'{"kind": "library entry", "format": 1, "system": "wfrp2e", "item": {"ws": -4}}',
}


def names(text, library=None):
    return [entry.item.name for entry in (library or Library()).search(WFRP, text)]


def own(system=WFRP, section=CREATURES):
    return [entry.item for entry in Library().search(system, "", section) if not entry.bundled]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("gob", "Goblin"),
        ("GOBLINS", "Goblin"),
        ("wolves", "Wolf"),
        ("beastmen", "Beastman"),
        ("orc", "Orc"),
        ("bl or", "Black orc"),
        ("ogre rat", "Rat ogre"),
    ],
)
def test_what_a_gm_types_finds_the_creature_first(typed, first):
    assert names(typed)[0] == first


def test_a_name_that_no_one_has_finds_nothing():
    assert names("zzz") == names("?") == []


def test_accents_need_not_be_typed():
    Library().add(WFRP, GOBLIN.revised(name="Rättenfänger"))
    assert names("rattenf") == ["Rättenfänger"]


def test_changing_a_bundled_goblin_makes_a_copy_that_is_found_first():
    library = Library()
    library.replace(WFRP, library.search(WFRP, "goblin")[0], GOBLIN.revised(ws=40))
    found = Library().search(WFRP, "goblin")[:2]
    assert [(entry.item.ws, entry.bundled) for entry in found] == [(40, False), (25, True)]


def test_changing_ones_own_leaves_one():
    library = Library()
    library.replace(WFRP, library.add(WFRP, GOBLIN.revised(name="Snag")), GOBLIN.revised(name="Snagga"))
    assert [item.name for item in own()] == ["Snagga"]


def test_the_same_creature_added_twice_is_kept_once():
    for _ in range(2):
        Library().add(WFRP, GOBLIN.revised(name="Snag"))
    assert len(own()) == 1


def test_adding_the_original_again_does_not_overwrite_its_edit():
    library, snag = Library(), GOBLIN.revised(name="Snag")
    library.replace(WFRP, library.add(WFRP, snag), snag.revised(ws=50))
    library.add(WFRP, snag)
    assert sorted(item.ws for item in own()) == [25, 50]


@pytest.mark.parametrize("game", TITLES)
def test_everything_bundled_comes_back_from_the_library_as_it_went_in(game):
    system = system_for(game)
    for section in (CREATURES, *system.gear):
        bundled = sorted(catalogue(system, section), key=lambda item: item.name)
        for item in bundled:
            Library().add(system, item, section)
        kept = sorted(own(system, section), key=lambda item: item.name)
        assert [item.model_dump() for item in kept] == [item.model_dump() for item in bundled]


def test_the_games_keep_their_libraries_apart():
    Library().add(WFRP, GOBLIN.revised(name="Snag"))
    assert own(system_for("scarterra")) == []


@pytest.mark.parametrize("name", ["../x", "<b>", "=1+1", "CON", "a/b\\c"])
def test_a_name_never_becomes_a_path(name, data_dir):
    entry = Library().add(WFRP, GOBLIN.revised(name=name))
    assert entry.path.parent == data_dir / "library" / "wfrp2e" / "creatures"
    assert name in names(name)


def test_deletions_come_back_last_first():
    library = Library()
    for name in ("Snag", "Grot"):
        library.delete(library.add(WFRP, GOBLIN.revised(name=name)))
    assert own() == []
    assert [library.restore(WFRP).item.name for _ in range(2)] == ["Grot", "Snag"]
    assert not library.can_restore(WFRP)


def test_a_bundled_creature_cannot_be_deleted():
    with pytest.raises(AffrayError, match="comes with Affray"):
        Library().delete(Library().search(WFRP, "goblin")[0])


@pytest.mark.parametrize("content", BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_hides_nothing_else_and_is_never_overwritten(content):
    library, snag = Library(), GOBLIN.revised(name="Snag")
    library.add(WFRP, GOBLIN.revised(name="Grot"))
    spoilt = library.add(WFRP, snag)
    spoilt.path.write_bytes(content)

    assert {"Grot", "Goblin"} <= set(names("", library))
    [fault] = library.faults
    assert spoilt.path.name in fault

    with pytest.raises(AffrayError, match="not overwritten"):
        library.replace(WFRP, spoilt, snag.revised(ws=50))
    library.add(WFRP, snag)
    assert spoilt.path.read_bytes() == content
    assert names("snag") == ["Snag"]


def test_a_file_mended_by_hand_is_read_at_the_next_search():
    library = Library()
    path = library.add(WFRP, GOBLIN.revised(name="Snag")).path
    assert names("snag", library) == ["Snag"]
    fields = json.loads(path.read_text(encoding="utf-8"))
    path.write_text(json.dumps(fields | {"item": {"name": "Snagga"}}), encoding="utf-8")
    assert names("snag", library) == ["Snagga"]


def test_a_file_in_place_of_the_folder_leaves_the_bundled_creatures(data_dir):
    (data_dir / "library").mkdir(parents=True)
    (data_dir / "library" / "wfrp2e").write_text("")
    library = Library()
    assert names("gob", library) == ["Goblin", "Hobgoblin"]
    with pytest.raises(AffrayError, match="cannot be written"):
        library.add(WFRP, GOBLIN)


def test_another_name_for_a_thing_comes_before_what_only_starts_so():
    found = Library().search(system_for("wfrp2e"), "sword", "weapons")
    assert [entry.item.name for entry in found[:2]] == ["Hand weapon", "Sword-breaker"]


def test_the_second_of_two_windows_to_save_a_creature_keeps_both_versions():
    snag = Library().add(WFRP, GOBLIN.revised(name="Snag"))
    Library().replace(WFRP, snag, snag.item.revised(ws=50))
    Library().replace(WFRP, snag, snag.item.revised(ws=60))
    assert [(item.name, item.ws) for item in own()] == [("Snag", 50), ("Snag (my version)", 60)]


def test_a_window_that_changed_nothing_undoes_nothing():
    snag = Library().add(WFRP, GOBLIN.revised(name="Snag"))
    Library().replace(WFRP, snag, snag.item.revised(ws=50))
    Library().replace(WFRP, snag, snag.item)
    assert [(item.name, item.ws) for item in own()] == [("Snag", 50)]


def test_keeping_many_can_be_stopped_and_taken_up_again():
    def stop_at_two(done, total):
        if done == 2:
            raise KeyboardInterrupt

    horde = [GOBLIN.revised(name=f"Snag {number}") for number in range(5)]
    with pytest.raises(KeyboardInterrupt):
        Library().add_all(WFRP, horde, stop_at_two)
    assert own() == horde[:2]
    Library().add_all(WFRP, horde, lambda *_: None)
    assert own() == horde


@pytest.mark.parametrize("typed", ["arch", "archer", "archers", "bowmen"])
def test_a_creature_is_found_while_its_other_name_is_typed(typed):
    assert Library().search(WFRP, typed)[0].item.name == "Bandit"
