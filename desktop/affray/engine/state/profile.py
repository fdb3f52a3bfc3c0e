"""What is on every game's character sheet."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from affray.engine.abilities.record import Ability, Word
from affray.engine.bundled import looks_file
from affray.engine.model import Model, Name

Colour = Annotated[str, StringConstraints(pattern=r"^(#[0-9a-fA-F]{6})?$")]
Specials = Annotated[tuple[Ability, ...], Field(max_length=100)]


def _known_look(given: str) -> str:
    key = given.strip().lower()
    if key and key not in looks_file()["looks"]:
        raise ValueError(
            f"there is no look called {given!r}; the looks are {', '.join(looks_file()['looks'])}"
        )
    return key


class Appearance(Model):
    """What the GM has changed about a look. An empty colour is the look's own."""

    skin: Colour = ""
    hair: Colour = ""
    cloth: Colour = ""
    wings: bool = False
    horns: bool = False
    tail: bool = False
    # The id of the GM's own picture, which is stored apart.
    picture: Annotated[str, StringConstraints(pattern=r"^([0-9a-f]{32})?$")] = ""


class Profile(Model):
    """What is on the character sheet. A game adds its numbers and gear."""

    name: Name
    notes: str = ""
    # The player holds the numbers, so the rules ask for verdicts and totals.
    on_paper: bool = False
    figure: Literal["human", "beast"] = "human"
    # An entry of `looks.json`. Left empty, the name suggests one.
    look: Annotated[str, AfterValidator(_known_look)] = ""
    # Not "appearance", which is one of a Scarterra character's attributes.
    styling: Appearance = Field(default_factory=Appearance)
    # Abilities written out in full, such as the GM's own. A game's sheet names its bundled ones.
    specials: Specials = ()
    # The bundled creature that fights for it in a forecast, while it is kept on paper.
    stand_in: Word = ""

    @cached_property
    def stirs(self) -> bool:
        """False only where nothing of its own can happen as a turn starts or a round ends."""
        return True
