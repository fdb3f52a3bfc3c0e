"""Cuts a line into labels, values and words. Punctuation and layout mean nothing after this."""

import json
import re
from dataclasses import dataclass, replace
from typing import Literal

from affray.engine.stat_block.block import DETAILS, NOTES
from affray.engine.stat_block.words import WORD, fold
from affray.exchange.importing.step2_lines.lines import SourceLine
from affray.exchange.importing.step3_labels.values import (
    BLANK,
    DOTS,
    FULL_DOTS,
    NUMBER,
    WrittenNumber,
    value_of,
)
from affray.exchange.importing.vocabulary import STAGES, KnownLabels

Kind = Literal["label", "value", "word", "section", "heading", "stage"]

# Words in brackets are a remark on what came before: "Melee (swords) 3", "Weapon Skill (WS): 35".
_ASIDE = rf"(?P<aside>\([^()\d{FULL_DOTS}*]{{1,60}}\))"
_PLAIN = re.compile(rf"{_ASIDE}|{NUMBER}|(?P<word>{WORD})")
_DOTTED = re.compile(rf"{_ASIDE}|{DOTS}|{NUMBER}|(?P<word>{WORD})")
_AFTER_SECTION = re.compile(r"\"? {0,3}(\([^()]{0,60}\))? {0,3}(?P<mark>[:=]|[\t|,;]|[-–—] |$)?")
_BRACKETED = re.compile(r"[(\[] ?[+-]?\d{1,4}(?: ?%)? ?[)\]]")
_WORDS_FOLLOW = re.compile(r" ?: +[^\W\d]{3}")
_REMARK_LENGTH = 80
_REMARK = re.compile(rf" ?\([^()]{{1,{_REMARK_LENGTH}}}\)")
_RATES = re.compile(r" (?:(?:dots?|points?|each) )?in ")
_RATING_WORDS = ("in", "dot", "dots", "point", "points", "each", "and")
_VERBATIM = re.compile(r"([^\W\d_][^:\d]{0,30}): ?(.*)")


@dataclass(slots=True)
class Token:
    kind: Kind
    # Folded; for a section, its key.
    word: str
    line: SourceLine
    start: int
    end: int
    value: WrittenNumber = BLANK
    # A section's text, where it is given whole and must not be searched for labels.
    verbatim: str | None = None

    @property
    def text(self) -> str:
        return self.line.text[self.start : self.end]

    @property
    def opens_line(self) -> bool:
        return self.start < 12 and not any(map(str.isalnum, self.line.text[: self.start]))


class Tokens(list[Token]):
    """A whole text's tokens. A place beyond either end holds nothing."""

    def kind(self, index: int) -> str:
        return self[index].kind if 0 <= index < len(self) else ""

    def same_line(self, one: int, other: int) -> bool:
        return 0 <= one <= other < len(self) and self[one].line is self[other].line

    def values_from(self, index: int, most: int, line: SourceLine | None = None) -> int:
        count = 0
        while count < most and self.kind(index + count) == "value":
            if line is not None and self[index + count].line is not line:
                break
            count += 1
        return count

    def alone(self, index: int) -> bool:
        """Whether a value has a line to itself."""
        beside = self.same_line(index - 1, index) or self.same_line(index, index + 1)
        return self.kind(index) == "value" and not beside


def tokens_of(line: SourceLine, vocabulary: KnownLabels) -> list[Token]:
    whole = _verbatim(line, vocabulary)
    if whole:
        return [whole]
    found = []
    for match in (_DOTTED if vocabulary.dialect.dots else _PLAIN).finditer(line.text):
        if match["word"]:
            found.append(Token("word", fold(match[0]), line, *match.span()))
        elif not match["aside"]:
            found.append(Token("value", "", line, *match.span(), value_of(match)))
    known = _without_remarks(_phrases(found, vocabulary))
    return _values_after_labels(_shared_ratings(_without_strays(known)))


def _verbatim(line: SourceLine, vocabulary: KnownLabels) -> Token | None:
    """Notes, and any section in JSON quotes, as Affray writes one whose text could be misread."""
    match = _VERBATIM.fullmatch(line.raw) if line.verbatim else None
    key = vocabulary.sections.get(fold(match[1])) if match else None
    if match is None or key is None:
        return None
    text = match[2] or ""
    if key not in (NOTES, DETAILS):
        if not text.startswith('"'):
            return None
        try:
            text = json.loads(text).encode(errors="replace").decode()
        except ValueError:
            return None
    return Token("section", key, line, 0, len(line.text), verbatim=text)


def _phrases(words: list[Token], vocabulary: KnownLabels) -> list[Token]:
    """Join words into the longest phrases that the game knows."""
    found: list[Token] = []
    index = 0
    while index < len(words):
        token, length = words[index], 1
        if token.word not in vocabulary.reach:
            found.append(token)
            index += 1
            continue
        for size in range(min(vocabulary.reach[token.word], len(words) - index), 0, -1):
            last = words[index + size - 1]
            phrase = " ".join(word.word for word in words[index : index + size])
            if phrase in vocabulary.phrases and not re.search(
                r"[:,;|\t]", token.line.text[token.start : last.end]
            ):
                known = _known(Token("word", phrase, token.line, token.start, last.end), vocabulary)
                if known.kind != "word":
                    token, length = known, size
                    break
        found.append(token)
        index += length
    return found


def _known(token: Token, vocabulary: KnownLabels) -> Token:
    # "Attacks: 2" is a number, and "Attacks: Bite" a list.
    is_number = token.word in vocabulary.labels and not _WORDS_FOLLOW.match(token.line.text, token.end)
    if token.word in vocabulary.sections and not is_number and _opens_section(token):
        token.kind, token.word = "section", vocabulary.sections[token.word]
    elif token.word in vocabulary.labels:
        # "Dexterity + Melee 7" gives a pool, and "1d10+SB 3" a damage.
        if (
            not token.line.text[max(0, token.start - 2) : token.start].strip().endswith("+")
            or token.opens_line
        ):
            token.kind = "label"
    elif token.word in STAGES:
        token.kind, token.word = "stage", STAGES[token.word]
    elif token.word in vocabulary.dialect.headings:
        token.kind = "heading"
    return token


def _opens_section(token: Token) -> bool:
    """Anywhere, with a colon. Without one it must start a clause, and not be a name: "Armour Golem"."""
    text = token.line.text
    after = _AFTER_SECTION.match(text, token.end)
    if after is None:
        return False
    if after["mark"] in (":", "="):
        return True
    if after["mark"] in ("\t", "|"):
        return token.opens_line
    # A wrapped sentence may start its line with "weapons,".
    starts = token.opens_line or text[max(0, token.start - 2) : token.start] == "; "
    rest = text[after.end() : after.end() + 200]
    is_list = bool(re.search(r"[\d,(]", rest)) and not re.match(r"(?:[a-z]+,? ){3}", rest)
    return starts and token.text[0].isupper() and (after["mark"] is not None or is_list)


def _without_remarks(tokens: list[Token]) -> list[Token]:
    """In "SB 2 (a tenth of S 23)" the brackets explain the 2, and give no value of their own."""
    kept: list[Token] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        kept.append(token)
        index += 1
        remark = _REMARK.match(token.line.text, token.end) if token.kind == "value" else None
        if remark:
            inside = [each for each in tokens[index : index + _REMARK_LENGTH] if each.end <= remark.end()]
            kinds = [each.kind for each in inside]
            if "word" in kinds and kinds.count("label") < 3:
                index += len(inside)
    return kept


def _shared_ratings(tokens: list[Token]) -> list[Token]:
    """ "3 in Melee and Dodge" gives each of the labels the number."""
    result: list[Token] = []
    rating: Token | None = None
    for index, token in enumerate(tokens):
        has_own_value = index + 1 < len(tokens) and tokens[index + 1].kind == "value"
        gap = token.line.text[tokens[index - 1].end : token.start] if index else ""
        if token.kind == "value" and _RATES.match(token.line.text, token.end):
            # Unless it is the number of the label before it: "Dodge 2 in Melee".
            is_taken = result and result[-1].kind == "label" and not gap.strip(" :")
            if not is_taken and any(each.kind == "label" for each in tokens[index + 2 : index + 4]):
                rating = token
                continue
        if rating and token.kind == "label" and not (has_own_value and _touching(token, tokens[index + 1])):
            result += [token, replace(rating, start=token.start, end=token.end)]
        elif rating and token.word in _RATING_WORDS:
            continue
        else:
            rating = rating if token.kind == "word" and "." not in gap else None
            result.append(token)
    return result


def _touching(label: Token, value: Token) -> bool:
    return not label.line.text[label.end : value.start].strip(" :")


def _without_strays(tokens: list[Token]) -> list[Token]:
    """Drop dashes that only decorate, and a bracketed number that has come adrift from its own."""
    if not tokens:
        return tokens
    line = tokens[0].line
    if _BRACKETED.fullmatch(line.text):
        return []
    if not any(token.kind == "value" and not token.value.dash for token in tokens):
        labels = sum(token.kind == "label" for token in tokens)
        if labels > 4 or any(token.kind in ("word", "heading") for token in tokens):
            return [token for token in tokens if token.kind != "value"]
    if len(tokens) > 1 and tokens[0].kind == "value" and tokens[1].kind != "value":
        bullet = tokens[0].value.dash or not any(map(str.isalnum, tokens[0].text))
        numbered = line.text[tokens[0].end : tokens[0].end + 2] in (". ", ") ")
        in_cell = "|" in line.text[: tokens[0].start]
        if (bullet and not in_cell) or numbered:
            return tokens[1:]
    return tokens


def _values_after_labels(tokens: list[Token]) -> list[Token]:
    """ "35 WS, 25 BS" would otherwise give each label its neighbour's number."""
    count = 0
    while count + 2 <= len(tokens) and (tokens[-count - 2].kind, tokens[-count - 1].kind) == (
        "value",
        "label",
    ):
        count += 2
    start = len(tokens) - count
    if count >= 4 and not (start and tokens[start - 1].kind == "label"):
        for index in range(start, len(tokens), 2):
            value, label = tokens[index : index + 2]
            label.start, value.end = value.start, label.end
            tokens[index : index + 2] = label, value
    return tokens
