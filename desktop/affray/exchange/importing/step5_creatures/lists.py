"""Cuts each section of a block into entries, for the game to take its terms from."""

import re
from collections.abc import Iterator

from affray.engine.stat_block.block import COUNT, DETAILS, RULES, Block
from affray.engine.stat_block.dialect import Dialect
from affray.engine.stat_block.entries import NOTE, UNKNOWN, Entry
from affray.engine.stat_block.lexicon import Glossary
from affray.engine.stat_block.words import key_of
from affray.exchange.importing.vocabulary import title_of

_RULE_BREAK = re.compile(r"\s*(?:•|\n)\s*")
_NAME = r"[^\W\d][^:.,;()]{0,48}?(?: ?\([^()]{0,80}\))?"
# "Vomit: ...", "Vomit – ..." and "Vomit. ...".
_EXPLAINED = re.compile(rf"({_NAME})(?: ?: ?| [-–—] |\. )(.*)", re.S)
# In a block that has lost its line breaks, the next rule starts after a full stop.
_NEXT_RULE = re.compile(r"(?<=[.!;]) (?=[A-ZÀ-Ž][^:.,;()]{1,30}(?:\([^()]{0,40}\))? ?: )")
_MOST_NAME_WORDS = 5


def usable(glossary: Glossary, dialect: Dialect) -> Glossary:
    """Without any meaning that the game does not have, as a file edited by hand may give."""
    known = {NOTE: [""], **dialect.teachable()} if glossary else {}
    return {key: meaning for key, meaning in glossary.items() if meaning.name in known.get(meaning.kind, ())}


def entries_of(block: Block, dialect: Dialect, glossary: Glossary) -> tuple[list[Entry], list[str]]:
    """The entries, and the notes: those of the block, and any sentence among its special rules."""
    entries: list[Entry] = []
    notes = []
    sections = [(key, text) for key, text in block.sections.items() if key not in (DETAILS, COUNT)]
    unread = set(block.unread)
    for note in block.notes:
        meaning = glossary.get(key_of(note.partition(":")[0][:200])) if note in unread else None
        if meaning and meaning.kind != NOTE:
            sections.append((RULES, note))
        else:
            notes.append(note)

    def cut(key: str, text: str) -> list[Entry]:
        return dialect.lexicon.entries(key, text, dialect.term_kinds[key], block.language, glossary)

    for key, text in sections:
        if key != RULES:
            entries += cut(key, text)
            continue
        for names, explanation in _rules(text):
            named = cut(key, names)
            if named and all(map(_is_a_name, named)):
                named[-1].explanation = explanation
                entries += named
            elif named:
                label = block.labels.get(RULES) or title_of(dialect, RULES)
                notes.append(f"{label}: {names}: {explanation}" if explanation else f"{label}: {names}")
    return entries, notes


def _rules(text: str) -> Iterator[tuple[str, str]]:
    """Each rule's name and what it says, or else a list of names, or a sentence."""
    for line in _RULE_BREAK.split(text):
        for rule in _NEXT_RULE.split(line):
            explained = _EXPLAINED.fullmatch(rule.strip())
            listed, comma, last = rule.partition(":")[0].rpartition(", ")
            if explained:
                yield explained[1], " ".join(explained[2].split())
            elif ":" in rule and comma and len(last.split()) <= _MOST_NAME_WORDS:
                yield f"{listed}, {last}", " ".join(rule.partition(":")[2].split())
            elif rule.strip():
                yield rule.strip(), ""


def _is_a_name(entry: Entry) -> bool:
    """A name is short, and has few small words that nobody knows."""
    words = entry.outside
    small = [term for term in words[1:] if term.kind == UNKNOWN and term.text.islower()]
    return 0 < len(words) <= _MOST_NAME_WORDS and len(small) < 2
