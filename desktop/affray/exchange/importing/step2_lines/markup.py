"""Takes the Markdown, wiki and forum markup off pasted lines."""

import re

from affray.exchange.importing.step2_lines.html_markup import without_html
from affray.exchange.importing.step2_lines.lines import SourceLine

_FORUM_TAGS = r"b|i|u|font|center|size|color|code|pre|quote|spoiler|url|list|li|ul|\*|table|tr|td|th|h[1-6]"
_FORUM_TAG = re.compile(rf"\[/?(?:{_FORUM_TAGS})(?:=[^\[\]]{{0,200}})?\]", re.I)
_FORUM_ROW_END = re.compile(r"\[/tr\]", re.I)
_FORUM_CELL_END = re.compile(r"\[/t[dh]\]", re.I)
_FORUM_ROW_START = re.compile(r"\s*(?:\[table\]\s*)?\[tr\b", re.I)
_MOST_ROW_LINES = 100
_LINK = re.compile(
    r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{1,200})\]\]|\[([^\[\]]{1,200})\]\(\w+:[^()\s]{0,300}\)"
)
_BOLD = re.compile(r"(?<!\*)(\*{1,3}|(?<!\w)_{1,3})(?=[^\s*_,;|])([^*_]{1,200}?)(?<=\S)\1|'{2,5}|`+")
_TEMPLATE = re.compile(r"\{\{[^|{}]{1,60}")
_HEADING = re.compile(r"(?:#{1,6} |={2,6}(?=[^=]))")
_BULLET = re.compile(r"(?:> ?)+|[-*+•·▪◦] +(?=[^\W\d]|\*\*)")
_WIKI_STYLE = re.compile(
    r'\b(?:style|class|align|width|colspan|rowspan|scope|bgcolor) ?= ?(?:"[^"]{0,300}"|\w+) ?\|?', re.I
)
# Where a wiki table that has lost its line breaks had them. `||-||` is a cell that holds a dash.
_WIKI_BREAK = re.compile(r"(?=\{\|)|(?<!\|)(?=\|\})|(?<=\|\})|(?<=\s)(?=!(?!!)|\|(?!\|))|(?<=\s\|-)(?=\s)")
# Some wikis frame each row: `||WS||BS|| ||36||25||`.
_FRAMED_ROW_BREAK = re.compile(r"(?<=\|\|) +(?=\|\|)")
_ANY_MARKUP = re.compile(r"[-*+•·▪◦>#=!^\[_'`─━═]")
_RULE = re.compile(r"---|:-|-:|==|__|[─━═]|\|--")
_PLAIN = str.maketrans(
    dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ") | dict.fromkeys("│┃║¦", "|")
)
# Full-width letters and digits.
_PLAIN |= {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}


def cleaned(lines: list[SourceLine]) -> list[SourceLine]:
    """A table of any markup comes out as rows with pipes between the cells."""
    lines = [line._replace(text=line.text.translate(_PLAIN).strip()) for line in without_html(lines)]
    return [_bare(line) for line in _wiki_tables(_forum_tables(lines))]


def _forum_tables(lines: list[SourceLine]) -> list[SourceLine]:
    """A post may give each cell a line, or the whole table one."""
    rows: list[SourceLine] = []
    within_row = False
    for line in lines:
        starts_row = bool(_FORUM_ROW_START.match(line.text))
        if within_row and not starts_row and line.number - rows[-1].number < _MOST_ROW_LINES:
            rows[-1] = rows[-1]._replace(text=f"{rows[-1].text} {line.text}")
        else:
            rows.append(line)
            within_row = starts_row
        within_row = within_row and not _FORUM_ROW_END.search(line.text)
    result = []
    for row in rows:
        if row.verbatim or "[" not in row.text:
            result.append(row)
            continue
        for part in _FORUM_ROW_END.split(row.text):
            result.append(row._replace(text=_FORUM_TAG.sub("", _FORUM_CELL_END.sub(" | ", part)).strip()))
    return result


def _wiki_tables(lines: list[SourceLine]) -> list[SourceLine]:
    result: list[SourceLine] = []
    # The cells of the row being gathered, and its first line. None outside a table.
    cells: list[str] | None = None
    first = 0
    for line in (part for whole in lines for part in _wiki_lines(whole)):
        text = line.text
        if line.verbatim or not text or (cells is None and not text.startswith("{|")):
            result.append(line)
        elif cells is None or text.startswith(("{|", "|-", "|}")):
            if cells:
                result.append(SourceLine(first, f"| {' | '.join(cells)} |"))
            cells = None if text.startswith("|}") else []
        elif text.startswith("|+"):
            result.append(SourceLine(line.number, _WIKI_STYLE.sub("", text[2:])))
        elif text.startswith(("|", "!")):
            first = first if cells else line.number
            cells += [
                _WIKI_STYLE.sub("", cell)
                for cell in re.split(
                    r"\|\||!!", text.removeprefix("||" if text.startswith("||") else text[0])
                )
            ]
        elif cells:
            cells[-1] += f" {text}"
        else:
            result.append(line)
    if cells:
        result.append(SourceLine(first, f"| {' | '.join(cells)} |"))
    return result


def _wiki_lines(line: SourceLine) -> list[SourceLine]:
    if line.verbatim or "|" not in line.text:
        return [line]
    if "{|" in line.text and "|-" in line.text:
        parts = _WIKI_BREAK.split(_WIKI_STYLE.sub("", line.text))
    else:
        parts = _FRAMED_ROW_BREAK.split(line.text)
        if len({part.count("||") for part in parts}) > 1 or parts[0].count("||") < 3:
            return [line]
    return [line._replace(text=part.strip()) for part in parts if part.strip()]


def _bare(line: SourceLine) -> SourceLine:
    text = line.text.strip()
    if line.verbatim:
        return line
    if _TEMPLATE.fullmatch(text) or (_RULE.search(text) and not any(map(str.isalnum, text))):
        return line._replace(text="")
    if not _ANY_MARKUP.search(text):
        return line._replace(text=text)
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    heading = _HEADING.match(text)
    if heading:
        text = text[heading.end() :].strip(" =#")
    if text.startswith("!") and "!!" in text:
        text = text[1:].replace("!!", "|")
    elif text.startswith("^"):
        text = text.replace("^", "|")
    text = _LINK.sub(lambda link: link[1] or link[2], text)
    text = _BOLD.sub(lambda bold: bold[2] or "", text)
    return line._replace(text=text.strip(), heading=line.heading or bool(heading))
