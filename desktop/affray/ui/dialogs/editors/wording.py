"""How a game's gear and spells are worded in its editors and its library."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from affray.engine.abilities.record import Ability
from affray.engine.abilities.sentence import sentence
from affray.engine.game import AnySystem
from affray.engine.model import Model
from affray.ui.kit.model_form import Captions


class GearWording:
    gear_captions: ClassVar[Captions] = {}
    # For a section of the library whose profile field holds only one.
    section_titles: ClassVar[Mapping[str, str]] = {}
    # Fields of gear that its form puts last.
    rarely_changed: ClassVar[tuple[str, ...]] = ()
    # The casting times on offer besides the usual actions, in half actions.
    long_castings: ClassVar[tuple[int, ...]] = ()
    # What is listed for a spell's fields that take any text.
    usual_words: ClassVar[Mapping[str, Sequence[str]]] = {}
    # Fields of a spell that its form leaves as they are.
    unasked: ClassVar[tuple[str, ...]] = ()

    @staticmethod
    def describe(gear: Any) -> str:
        """The numbers of a piece of gear or of a spell, in a line."""
        raise NotImplementedError

    @staticmethod
    def credited(gear: Any, was: Any) -> Any:
        """The gear as it is to be saved, given what it was made from, if anything."""
        return gear

    @staticmethod
    def spelt_out(spell: Any) -> Any:
        """The spell with all that it does in its list of effects, where the editor can show it."""
        return spell

    @classmethod
    def line(cls, system: AnySystem, item: Model) -> str:
        """What a list says beside the name of anything that the library holds."""
        if isinstance(item, Ability) and item.when != "spell":
            return sentence(system.vocabulary, item)
        specials: tuple[Ability, ...] = getattr(item, "specials", ())
        return ", ".join([cls.describe(item), *(special.label for special in specials)])
