"""A document's lines, numbered, and without the marks that print as nothing."""

import re
import unicodedata
from typing import NamedTuple

from affray.exchange.importing.step1_documents.document import Document, split_lines

# These include a terminal's colour codes, and the padding that old editors end a file with.
_INVISIBLE = re.compile("[\0\x1a\ufeff\u200b\u00ad\ud800-\udfff]|\x1b\\[[0-9;]{0,20}m")
# What text recognition makes of a per cent sign.
_SCANNED_PERCENT = re.compile(r"(?<=\d) ?[°º]/[4o0°,]?(?!\d)")
_VERBATIM = re.compile(r'(?:Notes|Exact details):|[A-Z][A-Za-z ]{1,20}: ".*"$')


class SourceLine(NamedTuple):
    number: int
    text: str
    # As pasted: a spreadsheet's cells and a GM's notes are never cleaned.
    raw: str = ""
    heading: bool = False
    # Notes, or a section in quotes as Affray writes it: nothing in it is markup or a label.
    verbatim: bool = False
    # Its number within its sheet.
    row: int = 0


def lines_of(document: Document) -> list[SourceLine]:
    sheet_starts = {page.first_line for page in document.pages if document.kind == "workbook"}
    lines: list[SourceLine] = []
    row = 0
    for number, raw in enumerate(split_lines(document.text), 1):
        raw = unicodedata.normalize("NFC", _INVISIBLE.sub("", raw))
        row = 1 if number in sheet_starts else row + 1
        verbatim = bool(_VERBATIM.match(raw))
        text = raw if verbatim else _SCANNED_PERCENT.sub("%", raw)
        lines.append(SourceLine(number, text, raw, verbatim=verbatim, row=row))
    return lines
