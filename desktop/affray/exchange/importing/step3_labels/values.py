"""The ways a number is written: 35%, 45 (4), a dash, dots, a sum with its result."""

import re
from functools import lru_cache
from typing import NamedTuple

DASHES = "-‐‑‒–—―−"
FULL_DOTS = "●•⬤⚫◉⦿■◆★∙"
EMPTY_DOTS = "○◦⚪◯□◇☆"

_TERM = r"(?:(?:\d{1,3} ?)?[dkwDKW]\d{1,3}|\d{1,4}(?: ?%)?)(?: ?\([\d +,]{1,12}\))?"
# Every repeat is bounded or cannot overlap its neighbour, so no text makes these backtrack far.
NUMBER = (
    rf"(?P<sum>{_TERM}(?: ?[-+−] ?{_TERM}){{1,6}} ?= ?(?P<total>\d{{1,4}})(?!\d)(?: ?%)?)"
    r"|(?P<dice>(?:\d{1,4} ?\+ ?)?(?:\d{1,3}[dkDK]|\b[dk])\d{1,3}(?: ?\+ ?\d{1,3})?)"
    r"|(?P<sign>\+ ?|(?<![\w%)])[-−])?(?P<digits>\d+)(?P<fraction>\.\d+)?(?: ?%)?"
    # `8/12` or `10-12` is one value, but `25/30/30` is three.
    r"(?P<second>(?<![/-]\d)(?<![/-]\d\d)(?<![/-]\d\d%)(?:[-–+/]| ?(?:->|→) ?)\d{1,3}%?(?![\d/%-]))?"
    r"(?:\*{0,3} ?(?P<bracket>[(\[] ?(?:(?i:fly\w*|hover\w*|[st]b) )?[+-]?\d{1,4}(?: ?%)?\*?"
    r"(?P<remark> [^\W\d][^()\[\]\d]{0,24})? ?[)\]]))?"
    rf"|(?P<dash>(?<![\w%)])[{DASHES}]{{1,3}}(?![{DASHES}\w>])%?|\b[nN]/[aA]\b)"
)
DOTS = (
    rf"(?P<dots>[{FULL_DOTS}{EMPTY_DOTS}](?:\ufe0f? ?[{FULL_DOTS}{EMPTY_DOTS}]|[oO](?![^\WoO])){{0,40}}"
    r"|(?<![*\d])\*{1,10}[oO]{0,9}(?![\w*])"
    r"|(?<!\w)(?:[xX]{1,10}[oO0]{0,9}|o{1,10}|O{1,10})(?![\w'’]))"
)
_CELL = re.compile(f"{DOTS}|{NUMBER}")
_WHOLE = re.compile(r"^(\d+),00?(?= ?%?$)")


class WrittenNumber(NamedTuple):
    # None when the text gives no whole number: `2d10`, `3.5`.
    number: int | None
    text: str
    signed: bool = False
    dash: bool = False
    bracket: int | None = None
    # Written as nothing but the letter O, which may stand for full dots or for empty ones.
    circles: bool = False
    # Why the number may be wrong.
    doubt: str = ""
    # In a table: "row 3, column WS".
    place: str = ""


BLANK = WrittenNumber(None, "")


def value_of(match: re.Match[str]) -> WrittenNumber:
    text = match[0].strip()
    if match["digits"]:
        fraction = (match["fraction"] or ".0") not in (".0", ".00")
        if fraction or len(match["digits"]) > 6 or (match["sign"] or "+")[0] != "+":
            return WrittenNumber(None, text[:20], signed=bool(match["sign"]))
        number, doubt = _one_of(int(match["digits"]), match["second"] or "", text)
        bracket = int(re.sub(r"\D", "", match["bracket"])) if match["bracket"] else None
        if match["remark"] and not re.search("fly|hover", match["remark"], re.I):
            bracket, doubt = None, f"“{text}” holds two numbers; the first was taken"
        return WrittenNumber(number, text, signed=bool(match["sign"]), bracket=bracket, doubt=doubt)
    if match["sum"]:
        return WrittenNumber(int(match["total"]), text)
    if match["dash"]:
        return WrittenNumber(None, text) if text[0].isalpha() else WrittenNumber(0, text, dash=True)
    if match["dice"]:
        return WrittenNumber(None, text)
    if text.strip("oO") == "":
        doubt = f"each letter of “{text}” was taken for a filled dot"
        return WrittenNumber(len(text), text, circles=True, doubt=doubt)
    return WrittenNumber(sum(mark in FULL_DOTS + "*xX" for mark in text), text)


def _one_of(first: int, rest: str, text: str) -> tuple[int, str]:
    """`8/12` is what is left and the whole, `31+5` has an advance, and `10-12` is a range."""
    second = int(re.sub(r"\D", "", rest) or first)
    if rest.startswith("+"):
        return first + second, f"“{text}” was added up"
    number = first if rest[:1] in "-–" and ">" not in rest else max(first, second)
    return number, f"“{text}” holds two numbers; {number} was taken" if second != first else ""


@lru_cache(maxsize=1024)
def cell_value(cell: str, dots: bool) -> WrittenNumber | None:
    """A table cell's number; BLANK for an empty cell, and None for text."""
    cell = _WHOLE.sub(r"\1", " ".join(cell[:200].split()).lstrip("'=").strip('"'))
    if not cell:
        return BLANK
    match = _CELL.match(cell)
    if match is None or (match["dots"] and not dots):
        return None
    # A footnote's mark, ticks for advances taken, or a remark in brackets.
    return value_of(match) if re.fullmatch(r"[*†‡✓✔` ]*(\([^()]*\))?", cell[match.end() :]) else None
