"""Puts one creature's pieces together, and notes where they disagree."""

import re
from dataclasses import dataclass

from affray.engine.stat_block import ASIDE, DETAILS, NAME, NOTES, Block, Dialect, quoted
from affray.exchange.importing.finds import Prose, Record, Section
from affray.exchange.importing.grouping import Piece
from affray.exchange.importing.sections import carries_on, is_bullet, may_carry_on, mended
from affray.exchange.importing.values import WrittenNumber
from affray.exchange.importing.vocabulary import title_of

_SENTENCE_END = re.compile(r"(?<=[\w)%]\.) +(?=[^\W\d_])")
_LOOSE_NUMBERS = re.compile(r"(?:\b\d{1,3}(?: ?%)?[ \t|,]+){3}\d|\d%[ \t|,]+\d+%")


@dataclass(slots=True)
class _List:
    """A section that may go on in the next line."""

    key: str
    lines: list[str]
    one_a_line: bool
    after_blank: bool = False


def block_of(pieces: list[Piece], dialect: Dialect) -> Block:
    return _Builder(dialect).build(pieces)


class _Builder:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect, self.block = dialect, Block()
        self.sections: dict[str, list[str]] = {}
        self.open: _List | None = None
        # How many values the record had from which each number came: a whole row outweighs a remark.
        self.weights: dict[str, int] = {}

    def build(self, pieces: list[Piece]) -> Block:
        block, lines = self.block, []
        for piece in pieces:
            if isinstance(piece, Prose):
                self._prose(piece)
            else:
                self._close()
                self._record(piece) if isinstance(piece, Record) else self._section(piece)
            if isinstance(piece, Record):
                lines += [piece.first_line, piece.last_line]
            elif piece.text:
                lines.append(piece.line.number)
        self._close()
        block.name = block.name or " ".join(self.sections.pop(NAME, [""])[0].split())
        block.notes += self.sections.pop(NAME, [])
        for key, texts in self.sections.items():
            block.sections[key] = texts[0] if key == DETAILS else ", ".join(filter(None, texts))
        block.first_line, block.last_line = min(filter(None, lines), default=0), max(lines)
        return block

    def _record(self, record: Record) -> None:
        block = self.block
        block.name = block.name or record.name
        for key, value in record.values.items():
            if key:
                self._number(key, value, len(record.values))
        block.doubts = record.doubts | block.doubts
        block.doubts.pop("", None)
        block.notes += record.notes
        for key, text in record.sections.items():
            self._keep(key, text)

    def _number(self, key: str, value: WrittenNumber, weight: int) -> None:
        block, known = self.block, self.block.numbers.get(key)
        if value.number is None:
            block.notes.append(f"{title_of(self.dialect, key)} {value.text}")
            if known is None:
                block.doubts[key] = f"{quoted(value.text)} is not a whole number, so it was left out"
            return
        if known is not None:
            if known != value.number and not value.signed:
                block.doubts[key] = f"the text gives both {known} and {value.number}"
            if weight <= self.weights[key] or value.signed:
                block.notes.append(f"{title_of(self.dialect, key)} {value.text}")
                return
        block.numbers[key], self.weights[key] = value.number, weight
        for marked, marks in ((value.dash, block.dashes), (value.signed, block.signed)):
            marks.add(key) if marked else marks.discard(key)
        if value.bracket is not None:
            block.brackets[key] = value.bracket
        if value.doubt:
            block.doubts[key] = value.doubt
        if value.place:
            block.places[key] = value.place

    def _section(self, section: Section) -> None:
        if section.key == ASIDE:
            self.block.notes.append(f"{section.label}: {section.text}".strip())
        elif section.open and not (section.key == NAME and section.text):
            self.open = _List(section.key, [section.text], one_a_line=not section.text)
        elif section.label:
            self._sentences(section.key, section.text)
        else:
            self._keep(section.key, section.text)

    def _prose(self, prose: Prose) -> None:
        listing, text = self.open, prose.text
        if listing and not text:
            listing.after_blank = any(listing.lines[-1:])
        elif listing and self._continues(listing, prose):
            listing.one_a_line = listing.one_a_line or is_bullet(prose.line.raw)
            listing.lines.append(text)
            listing.after_blank = False
        elif text:
            self._close()
            if _LOOSE_NUMBERS.search(text):
                self.block.doubts.setdefault(NOTES, f"the numbers in {quoted(text)} were not read")
            key = self.dialect.unlabelled(text)
            if key in self.dialect.part_labels.values() and not any(map(str.isdigit, text)):
                # "Head Arms Body Legs", with the numbers to come.
                self.open = _List(key, [text], one_a_line=False)
            else:
                self._sentences(NOTES, text)

    def _continues(self, listing: _List, prose: Prose) -> bool:
        above, text = listing.lines[-1], prose.text
        if prose.line.heading or (listing.key == NAME and above) or listing.key == NOTES:
            return False
        if not above or carries_on(above, text):
            return True
        if listing.key in self.dialect.part_labels.values() and not any(map(str.isalpha, text)):
            return not any(map(str.isdigit, above))
        if listing.one_a_line and self.dialect.unlabelled(text) == listing.key:
            return True
        belongs = self.dialect.unlabelled(text)
        if belongs not in ("", listing.key) or listing.after_blank or not may_carry_on(above, text):
            return False
        if not listing.one_a_line and self.dialect.unlabelled(above.rpartition(",")[2]) == listing.key:
            # The last item is whole, so this line is either further items or something else.
            listing.lines[-1] += ","
            return bool(belongs) or "," in text
        return True

    def _close(self) -> None:
        listing, self.open = self.open, None
        if listing:
            # A wrapped list has commas of its own.
            one_a_line = listing.one_a_line and not all(
                "," in line
                for line in listing.lines[1:-1]
                or [
                    "",
                ]
            )
            self._sentences(listing.key, mended(listing.lines, one_a_line=one_a_line))

    def _sentences(self, key: str, text: str) -> None:
        """A sentence with no label of its own may still plainly be skills or weapons."""
        if key in (NAME, DETAILS):
            self._keep(key, text.strip(" ,;") if key == NAME else text)
            return
        kept = []
        for n, sentence in enumerate(_SENTENCE_END.split(text)):
            other = self.dialect.unlabelled(sentence) if n or key == NOTES else ""
            if other and other != key:
                self._keep(other, sentence.rstrip("."))
            else:
                kept.append(sentence)
        if kept:
            self._keep(key, " ".join(kept) if key == NOTES else " ".join(kept).rstrip(" .,;"))

    def _keep(self, key: str, text: str) -> None:
        if key == NOTES:
            self.block.notes.append(text)
        else:
            self.sections.setdefault(key, []).append(text)
