"""Which of the lines above a stat block is the creature's name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from affray.exchange.importing.step3_labels.pieces import Prose

_TITLE_WORDS = (
    r"statistics|stats|stat block|statblock|profile|statystyki|caractéristiques|spielwerte|estadísticas"
)
_TITLE = re.compile(rf"(?:^|\s)(?:{_TITLE_WORDS})$|^(?:{_TITLE_WORDS})(?: for| of| de| du|:) ", re.I)
_DECORATION = " \t-–—―=~#*:|•·_"
_DESCRIPTION = re.compile(
    r"[(\[]|(?:fe)?male\b|(?:page|chapter|rozdział|chapitre|kapitel|capítulo|table|sep)\b|.*\S: ", re.I
)
_FIRST_PART = re.compile(r", | \(| [-–—] ")
_LONGEST, _SHORT, _MOST_WORDS = 100, 40, 12
_TITLED, _CAPITALS, _PLAIN, _POOR = 4, 3, 2, 1


class NameGuess(NamedTuple):
    place: int
    name: str
    # Whether the line says no more than the name.
    whole: bool
    doubt: str = ""


def name_among(lines: Sequence[Prose | None]) -> NameGuess | None:
    """The best of the nearest paragraph that has a likely one. None stands for a break or a section."""
    ranks = [rank(line) if line else 0 for line in lines]
    for least in (_CAPITALS, _PLAIN, _POOR):
        end = next((n for n in reversed(range(len(ranks))) if ranks[n] >= least), None)
        if end is not None:
            break
    else:
        return None
    start = end
    while start and ranks[start - 1] and ranks[end] != _TITLED and end - start < 2:
        start -= 1
    place = max(range(start, end + 1), key=ranks.__getitem__)
    chosen = lines[place]
    assert chosen
    name = _bare(chosen.text)
    short = _FIRST_PART.split(name)[0] if len(name) > _SHORT else name
    unsure = ranks[place] == _POOR or ranks[start : end + 1].count(ranks[place]) > 1
    return NameGuess(place, short or name, short == name, "another line may be the name" if unsure else "")


def rank(prose: Prose) -> int:
    """How much a line looks like a name; 0 for not at all."""
    if len(prose.text) > 2 * _LONGEST:
        return 0
    name = _bare(prose.text)
    words = name.split()
    if not any(map(str.isalpha, name)) or len(name) > _LONGEST or len(words) > _MOST_WORDS:
        return 0
    if prose.line.heading or _TITLE.search(prose.text.strip(_DECORATION)):
        return _TITLED
    if name.endswith((",", ";")) or (name.endswith((".", "!", "?")) and len(words) > 3):
        return 0
    # A full stop may end a paragraph whose last line is "Sigmar."
    if name.endswith(".") or _DESCRIPTION.match(name) or len(re.findall(r"\d+|[●•]+", name)) > 1:
        return _POOR
    return _CAPITALS if all(not word[0].islower() for word in words if len(word) > 3) else _PLAIN


def tail_of(text: str) -> tuple[str, str]:
    """Where blocks run on in one line, split off the last sentence, which may be the next one's name."""
    start = max(0, len(text) - _LONGEST)
    breaks = list(re.finditer(r"[.!?;] +(?=\w)| [—–] (?=\w.*[—–]\s*$)", text[start:]))
    at = start + breaks[-1].end() if breaks else len(text)
    return text[:at].rstrip(" —–;"), text[at:]


def _bare(text: str) -> str:
    return " ".join(_TITLE.sub("", text.strip(_DECORATION)).strip(_DECORATION).split())
