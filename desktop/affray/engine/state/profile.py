"""What is on every game's character sheet."""

from typing import Annotated

from pydantic import Field

from affray.engine import model
from affray.engine.abilities.record import Ability, Word

Specials = Annotated[tuple[Ability, ...], Field(max_length=100)]


class Profile(model.Profile):
    # Abilities written out in full, such as the GM's own. A game's sheet names its bundled ones.
    specials: Specials = ()
    # The bundled creature that fights for it in a forecast, while it is kept on paper.
    stand_in: Word = ""
