"""What a game puts on paper about a fighter, so that the fight can be run with no screen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Printout(NamedTuple):
    # Labelled lines for its own card. A label may have several lines.
    lines: Sequence[tuple[str, str]]
    # By heading and name, the rules that its lines only name. Each is printed once, after the cards.
    rules: Mapping[str, Mapping[str, str]]
