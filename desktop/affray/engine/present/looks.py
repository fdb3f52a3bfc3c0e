"""What a creature and its gear look like: chosen by the GM, or suggested by a name."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from affray.engine.bundled import looks_file, read_json
from affray.engine.present.views import GearDrawing

if TYPE_CHECKING:
    from affray.engine.state.profile import Appearance, Profile

_WINGED = {"biped": "winged biped", "quadruped": "winged quadruped"}
_PLURALS = ("", "s", "es", "e", "en", "n", "y", "i")
_BY_SHAPE: dict[str, GearDrawing] = {
    "blade": "sword",
    "haft": "club",
    "pole": "spear",
    "bow": "bow",
    "shield": "wooden shield",
}
# Shorter words are found inside too many others, or are other words without their accents: Bär, bar.
_LONG_WORD = 5


class Look(NamedTuple):
    # "horse", for a pony and a pegasus too.
    id: str
    # The entry of `looks.json`, which `Profile.look` names: "pegasus".
    key: str
    title: str
    # Its height in metres.
    size: float
    skin: str
    hair: str
    cloth: str
    # The id of a body plan.
    body: str = "biped"
    wings: bool = False
    horns: bool = False
    tail: bool = False
    # Its names say less than another look's: a "goblin shaman" is a goblin, a "giant spider" a spider.
    vague: bool = False

    @property
    def two_legged(self) -> bool:
        return self.body.endswith("biped")


class _Name(NamedTuple):
    words: list[str]
    # It is also found inside a compound: Höhlentroll, Skelettkrieger, warhammer.
    joins: bool

    def place_in(self, words: list[str]) -> int | None:
        for start in range(len(words) - len(self.words) + 1):
            if self.words[0] in words[start] and all(map(self._means, words[start:], self.words)):
                return start
        return None

    def _means(self, word: str, name: str) -> bool:
        if len(name) < _LONG_WORD:
            return word in (name, f"{name}s")
        if self.joins and len(name) > _LONG_WORD and word.startswith(name):
            return True
        plurals = tuple(name + ending for ending in _PLURALS)
        return word.endswith(plurals) if self.joins else word in plurals


@cache
def looks() -> Mapping[str, Look]:
    """Every look by its key, with the colours and parts that it has of itself."""
    found: dict[str, Look] = {}
    for key, entry in looks_file()["looks"].items():
        fields = {name: value for name, value in entry.items() if name not in ("like", "names")}
        if "like" in entry:
            found[key] = found[entry["like"]]._replace(key=key, **fields)
        else:
            found[key] = Look(id=key, key=key, **fields)
    return found


def look_of(profile: "Profile") -> Look:
    return _look(profile.look, profile.name, profile.figure == "beast", profile.styling)


@lru_cache(maxsize=512)
def _look(key: str, name: str, beast: bool, appearance: "Appearance") -> Look:
    return dressed(plain_look(key, name, beast=beast), appearance)


def plain_look(key: str, name: str, *, beast: bool) -> Look:
    """The one chosen, or else the one that the name suggests, without the GM's changes."""
    return looks()[key] if key else suggested_look(name, beast=beast)


def dressed(look: Look, appearance: "Appearance") -> Look:
    """The look in the GM's colours, with the parts that the GM has added."""
    wings = look.wings or appearance.wings
    return look._replace(
        skin=appearance.skin or look.skin,
        hair=appearance.hair or look.hair,
        cloth=appearance.cloth or look.cloth,
        body=_WINGED.get(look.body, look.body) if wings else look.body,
        wings=wings,
        horns=look.horns or appearance.horns,
        tail=look.tail or appearance.tail,
    )


@lru_cache(maxsize=512)
def suggested_look(name: str, *, beast: bool = False) -> Look:
    """The most telling name wins: the longest, then an animal's ("zombie dragon"), then the first."""
    words = _words(name)
    # A "wolf rider" and a "dragon knight" are people.
    person = not beast and any(trade.place_in(words) is not None for trade in _trades())
    ranked = []
    for key, known in _look_names():
        look, place, phrase = looks()[key], known.place_in(words), known.words
        animal = not look.two_legged and look.body != "centaur"
        if place is not None and not (person and animal) and not (beast and look.two_legged):
            telling = not look.vague or len(phrase) > 1
            whole = words[place].removeprefix(phrase[0]) in _PLURALS
            rank = (telling, len(phrase), whole, animal, key != "human", -place)
            ranked.append((rank, len(phrase[0]), key))
    return looks()[max(ranked)[-1] if ranked else "wolf" if beast else "human"]


@lru_cache(maxsize=512)
def gear_drawing(name: str, chosen: GearDrawing = "", shape: str = "blade") -> GearDrawing:
    """How a weapon or shield is drawn: as chosen, or as its name suggests, or by its general shape."""
    if chosen:
        return chosen
    words = _words(name)
    ranked = [
        (len(known.words), place, len(known.words[0]), drawing)
        for drawing, known in _gear_names()
        if (place := known.place_in(words)) is not None
    ]
    return max(ranked)[-1] if ranked else _BY_SHAPE[shape]


@cache
def _look_names() -> list[tuple[str, _Name]]:
    # Only German runs its words together. Elsewhere that would find a raven in "craven".
    return [
        (key, name)
        for key, entry in looks_file()["looks"].items()
        for language, names in entry["names"].items()
        for name in _names(names, joins=language == "de")
    ]


@cache
def _gear_names() -> list[tuple[GearDrawing, _Name]]:
    named = read_json("gear_drawings.json")
    return [(drawing, name) for drawing, names in named.items() for name in _names(names, joins=True)]


@cache
def _trades() -> list[_Name]:
    return _names(looks_file()["trades"], joins=True)


def _names(written: Sequence[str], *, joins: bool) -> list[_Name]:
    spellings = set(written)
    for name in written:
        if len(name) >= _LONG_WORD and not name.isascii():
            letters = unicodedata.normalize("NFKD", name.replace("ł", "l"))
            spellings.add("".join(letter for letter in letters if not unicodedata.combining(letter)))
    return [_Name(_words(spelling), joins) for spelling in sorted(spellings)]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", name).casefold())
