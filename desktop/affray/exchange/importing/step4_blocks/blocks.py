"""Puts one creature's pieces together, and notes where they disagree."""

import re
from dataclasses import dataclass

from affray.engine.stat_block.block import ASIDE, COUNT, DETAILS, NAME, NOTES, RULE_BREAK, RULES, Block
from affray.engine.stat_block.dialect import Dialect
from affray.engine.stat_block.words import fold, quoted
from affray.exchange.importing.step3_labels.pieces import Mention, Prose, Record, Section
from affray.exchange.importing.step3_labels.value_rows import BY_POSITION
from affray.exchange.importing.step3_labels.values import FULL_DOTS, WrittenNumber
from affray.exchange.importing.step4_blocks.grouping import Part
from affray.exchange.importing.step4_blocks.wrapped_lists import (
    breaks_a_name,
    carries_on,
    is_bullet,
    is_prose,
    may_carry_on,
    mended,
    section_for,
    starts_rule,
)
from affray.exchange.importing.vocabulary import title_of

_CLAUSE_END = re.compile(r"(?<=[\w)%][.;]) +(?=[^\W\d_])")
_LOOSE_NUMBERS = re.compile(r"(?:\b\d{1,3}(?: ?%)?[ \t|,]+){3}\d|\d%[ \t|,]+\d+%")
# In a book, so many lines with no label may be the block's own, and a list so far off may still be.
_OWN_LINES, _FARTHEST_LIST = 2, 60
# A line that is nearly as long as those before it was wrapped, even if it ends a sentence.
_FULL_LINE = 0.85
# One that is much shorter, or shorter than any column in letters, was not.
_SHORT_LINE, _NARROWEST_COLUMN = 0.7, 30


@dataclass(slots=True)
class _OpenSection:
    """A section that may go on in the next line."""

    key: str
    lines: list[str]
    one_a_line: bool
    after_blank: bool = False
    # The length of the last line and of the longest, label and all.
    width: int = 0
    widest: int = 0


def block_of(parts: list[Part], dialect: Dialect, *, in_book: bool = False) -> Block:
    """In a book, the text around a block is the adventure's, and is not kept."""
    named = next((n for n, part in enumerate(parts) if isinstance(part, Section) and part.key == NAME), None)
    numbered = next(n for n, part in enumerate(parts) if isinstance(part, Record))
    start = numbered if named is None else min(named, numbered)
    before = [] if in_book else [part for part in parts[:start] if not isinstance(part, Mention)]
    return _Builder(dialect, in_book).build([*before, *parts[start:]])


class _Builder:
    def __init__(self, dialect: Dialect, in_book: bool) -> None:
        self.dialect, self.in_book, self.block = dialect, in_book, Block()
        self.sections: dict[str, list[str]] = {}
        self.open: _OpenSection | None = None
        self.values: dict[str, WrittenNumber] = {}
        # How many values the record had from which each number came: a whole row outweighs a remark.
        self.weights: dict[str, int] = {}
        self.lines: list[int] = []
        # In a book, the prose since the last thing that was the block's.
        self.passed: list[Prose] = []

    def build(self, parts: list[Part]) -> Block:
        block = self.block
        for part in parts:
            if isinstance(part, Prose):
                self._prose(part)
            elif isinstance(part, Record):
                self._record(part)
            elif isinstance(part, Section):
                self._section(part)
        self._close()
        for part in parts:
            if isinstance(part, Mention) and not self.in_book:
                self._mention(part)
        self._read_circles()
        names = [" ".join(name.split()) for name in self.sections.pop(NAME, []) if name]
        block.name = block.name or (names.pop(0) if names else "")
        block.notes += names
        for key, texts in self.sections.items():
            between = RULE_BREAK if key == RULES else ", "
            block.sections[key] = texts[0] if key == DETAILS else between.join(filter(None, texts))
        block.first_line, block.last_line = min(filter(None, self.lines), default=0), max(self.lines)
        return block

    def _resumes(self, key: str) -> bool:
        """Whether a labelled thing that follows a book's prose is still the block's."""
        self._close()
        if len(self.passed) <= _OWN_LINES:
            for prose in self.passed:
                self._unlabelled(prose)
        elif self.values:
            if key in (ASIDE, NOTES, NAME, *self.sections, *self.values) or len(self.passed) > _FARTHEST_LIST:
                return False
            self.block.doubts.setdefault(key, "other text parts it from the rest of the block")
        self.passed = []
        return True

    # Numbers

    def _record(self, record: Record) -> None:
        block = self.block
        if not self._resumes(next(iter(record.values), NOTES)):
            return
        if not self.values and block.language == "en":
            block.language = record.language
        block.name = block.name or record.name
        for key, value in record.values.items():
            if key:
                self._number(key, value, len(record.values))
        block.doubts = record.doubts | block.doubts
        block.doubts.pop("", None)
        block.blanks |= record.blanks
        block.by_position |= {key for key, why in record.doubts.items() if why == BY_POSITION}
        block.notes += record.notes
        self.lines += [record.last_line, record.first_line]
        for key, text in record.sections.items():
            self._keep(key, text)
        block.number_lines.update(range(record.first_line, record.last_line + 1))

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
        block.numbers[key], self.values[key], self.weights[key] = value.number, value, weight
        block.dashes.discard(key)
        block.signed.discard(key)
        if value.dash:
            block.dashes.add(key)
        if value.signed:
            block.signed.add(key)
        if value.bracket is not None:
            block.brackets[key] = value.bracket
        if value.doubt:
            block.doubts[key] = value.doubt
        if value.place:
            block.places[key] = value.place

    def _mention(self, mention: Mention) -> None:
        """A sentence may fill a gap, but it changes no number."""
        block = self.block
        for key, value in mention.values.items():
            known = block.numbers.get(key)
            if value.number is None or value.signed or known == value.number:
                continue
            if known is None:
                block.numbers[key] = value.number
                block.doubts[key] = "taken from a sentence"
            else:
                block.doubts[key] = f"the text gives both {known} and {value.number}"

    def _read_circles(self) -> None:
        """Beside "XXOOO", "OOOOO" is five empty dots."""
        if any(value.text[:1] in f"xX*{FULL_DOTS}" for value in self.values.values()):
            for key, value in self.values.items():
                if value.circles:
                    self.block.numbers[key] = 0
                    self.block.doubts.pop(key, None)

    # Sections

    def _section(self, section: Section) -> None:
        block, key = self.block, section.key
        if not self._resumes(key):
            return
        self.lines.append(section.line.number)
        block.section_lines.setdefault(key, section.line.number)
        block.labels.setdefault(key, section.label)
        spoken = [
            code for code, labels in self.dialect.section_labels.items() if fold(section.label) in labels
        ]
        if spoken and "en" not in spoken and block.language not in spoken:
            block.language = spoken[0]
        if key == ASIDE:
            block.notes.append(f"{section.label}: {section.text}".strip())
        elif section.open and not (key in (NAME, COUNT) and section.text):
            width = len(section.line.text)
            self.open = _OpenSection(key, [section.text], not section.text, width=width, widest=width)
        elif section.label:
            self._clauses(key, section.text)
        else:
            self._keep(key, section.text)

    def _prose(self, prose: Prose) -> None:
        section, text = self.open, prose.text
        if section and not text:
            section.after_blank = any(section.lines[-1:])
        elif (
            section and section.key == RULES and starts_rule(text, prose.line.raw) and not prose.line.heading
        ):
            self._close()
            self._open_rule(prose)
        elif section and self._continues(section, prose):
            if is_bullet(prose.line.raw):
                section.one_a_line = True
                if section.lines[-1] and section.key != RULES:
                    section.lines[-1] = f"{section.lines[-1].rstrip(',')},"
            section.lines.append(text)
            section.after_blank = False
            section.width, section.widest = len(text), max(len(text), section.widest)
            self.lines.append(prose.line.number)
        elif text:
            self._close()
            if self.in_book and (self.passed or not section_for(text, self.dialect)):
                self.passed.append(prose)
            else:
                self._unlabelled(prose)

    def _open_rule(self, prose: Prose) -> None:
        width = len(prose.text)
        self.open = _OpenSection(RULES, [prose.text], one_a_line=False, width=width, widest=width)
        self.lines.append(prose.line.number)

    def _unlabelled(self, prose: Prose) -> None:
        text, key = prose.text, section_for(prose.text, self.dialect)
        self.lines.append(prose.line.number)
        if _LOOSE_NUMBERS.search(text):
            self.block.doubts.setdefault(NOTES, f"the numbers in {quoted(text)} were not read")
        if key == RULES and ":" in text:
            self._open_rule(prose)
        elif key in self.dialect.part_labels.values() and not any(map(str.isdigit, text)):
            # "Head Arms Body Legs", with the numbers to come.
            self.open = _OpenSection(key, [text], one_a_line=False)
        else:
            self._clauses("", text)

    def _continues(self, section: _OpenSection, prose: Prose) -> bool:
        above, text = section.lines[-1], prose.text
        if prose.line.heading or (section.key == NAME and above) or section.key == NOTES:
            return False
        if section.key == RULES:
            return self._continues_rule(section, text)
        if self.in_book and not above.endswith((",", "(")) and is_prose(text, self.dialect):
            return False
        if not section.lines[0] and is_bullet(prose.line.raw) and not section.after_blank:
            return True
        if not above or carries_on(above, text):
            return not (section.one_a_line and above and section.after_blank and is_prose(text, self.dialect))
        if section.key in self.dialect.part_labels.values() and not any(map(str.isalpha, text)):
            return not any(map(str.isdigit, above))
        belongs = section_for(text, self.dialect)
        if section.one_a_line and belongs == section.key:
            return True
        if breaks_a_name(above, text, self.dialect):
            return True
        is_short = section.width < max(_NARROWEST_COLUMN, _SHORT_LINE * section.widest)
        if self.in_book and is_short and not (belongs or section.one_a_line):
            # The list ended before its line did, so a heading or the adventure goes on here.
            return False
        if belongs not in ("", section.key) or section.after_blank or not may_carry_on(above, text):
            return False
        if not section.one_a_line and section_for(above.rpartition(",")[2], self.dialect) == section.key:
            # The last item is whole, so this line is either further items or something else.
            section.lines[-1] += ","
            return bool(belongs) or "," in text
        return True

    def _continues_rule(self, section: _OpenSection, text: str) -> bool:
        above = section.lines[-1]
        if not above or carries_on(above, text):
            return True
        if section.after_blank or section_for(text, self.dialect) not in ("", RULES):
            return False
        if ":" not in section.lines[0]:
            # Only names so far, which may have a line each.
            return section.one_a_line and not is_prose(text, self.dialect)
        is_wrapped = 40 <= section.widest <= 110 and section.width >= _FULL_LINE * section.widest
        return above.endswith(":") or is_wrapped or (self.in_book and not above.endswith((".", "!", ")")))

    def _close(self) -> None:
        section, self.open = self.open, None
        if section:
            # A wrapped list has commas of its own.
            middle = section.lines[1:-1]
            is_wrapped = bool(middle) and all("," in line for line in middle)
            self._clauses(
                section.key, mended(section.lines, one_a_line=section.one_a_line and not is_wrapped)
            )

    def _clauses(self, key: str, text: str) -> None:
        """A clause may plainly be skills or weapons by itself. An empty key is for text with no label."""
        if key in (NAME, COUNT, DETAILS, RULES):
            self._keep(key, text if key == DETAILS else text.strip(" ,;"))
            return
        kept: list[str] = []
        for n, clause in enumerate(_CLAUSE_END.split(text)):
            in_brackets = bool(kept) and kept[-1].count("(") > kept[-1].count(")")
            other = section_for(clause, self.dialect) if (n or key in ("", NOTES)) and not in_brackets else ""
            if (
                other
                and other != key
                and not (key in self.dialect.part_labels.values() and kept[-1][-1] == ";")
            ):
                self._keep(other, clause.rstrip(".;"))
            else:
                kept.append(clause)
        rest = " ".join(kept)
        if kept and key in ("", NOTES):
            self._keep(NOTES, rest)
            if not key:
                self.block.unread.append(rest)
        elif kept:
            self._keep(key, rest.rstrip(" .,;"))

    def _keep(self, key: str, text: str) -> None:
        if key == NOTES:
            self.block.notes.append(text)
        else:
            self.sections.setdefault(key, []).append(text)
            self.block.section_lines.setdefault(key, self.lines[-1] if self.lines else 0)
