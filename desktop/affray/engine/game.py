"""A game, and the way to its parts. A part is imported when it is first needed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic

from affray.engine.abilities.record import Ability
from affray.engine.abilities.vocabulary import Vocabulary, vocabulary_of
from affray.engine.bundled import Catalogue
from affray.engine.state.fight import F, O
from affray.engine.state.profile import Profile

if TYPE_CHECKING:
    from affray.engine.parts import Presentation, Rules, ScriptDialect, Tactic


@dataclass(eq=False)
class GameSystem(Generic[F, O]):
    """A game's saved types and bundled content, and the way to its other parts."""

    id: str
    title: str
    # The package that holds the game's parts.
    package: str
    profile_type: type[Profile]
    fighter_type: type[F]
    options_type: type[O]
    creatures: Catalogue[Any]
    # Bundled gear, by the profile field that holds it: "weapons", "armour".
    gear: Mapping[str, Catalogue[Any]]
    # Bundled talents, traits, poisons and the like, which a profile names.
    abilities: Catalogue[Ability]

    @property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(self.id)

    @cached_property
    def rules(self) -> Rules[F, O]:
        rules: Rules[F, O] = import_module(f"{self.package}.rules").RULES
        return rules

    @cached_property
    def present(self) -> Presentation[F, O]:
        present: Presentation[F, O] = import_module(f"{self.package}.present.presentation").PRESENTATION
        return present

    @cached_property
    def tactic(self) -> Tactic[F, O]:
        tactic: Tactic[F, O] = import_module(f"{self.package}.tactics").TACTIC
        return tactic

    @cached_property
    def script(self) -> ScriptDialect[F, O]:
        script: ScriptDialect[F, O] = import_module(f"{self.package}.script").SCRIPT
        return script


AnySystem = GameSystem[Any, Any]
