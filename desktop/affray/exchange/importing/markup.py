"""Takes the Markdown, wiki, forum and HTML markup off pasted lines."""

import html
import re
from typing import NamedTuple


class SourceLine(NamedTuple):
    number: int
    text: str
    # As pasted: a spreadsheet's cells and a GM's notes are never cleaned.
    raw: str = ""
    heading: bool = False
    # Notes, or a section in quotes as Affray writes it: nothing in it is markup or a label.
    verbatim: bool = False


_VERBATIM = re.compile(r'(?:Notes|Exact details):|[A-Z][A-Za-z ]{1,20}: ".*"$')
_TAGS = "html|body|caption|a|ol|table|tbody|thead|"
_TAGS += "b|i|u|em|strong|span|font|div|p|center|size|color|code|pre|quote|spoiler|url|li|ul|h[1-6]"
_HTML_PAGE = re.compile(r"</(?:t[dhr]|p|div|li|h[1-6])>|<br ?/?>|</(?:b|strong)>:? ?\d", re.I)
_HTML_TAG = re.compile(rf"</?(?:{_TAGS})\b[^<>]{{0,300}}>", re.I)
_HTML_LABEL = re.compile(r"<(b|strong|i|em)>([^<>]{1,30})</\1>(?=.)", re.I)
_FORUM_TAG = re.compile(rf"\[/?(?:{_TAGS}|list|\*)(?:=[^\[\]]{{0,200}})?\]", re.I)
_ROW_END = re.compile(r"</tr>|\[/tr\]|<br ?/?>|</(?:p|div|li|caption|h[1-6])>", re.I)
_ROW_START = re.compile(r"\s*(?:(?:<table[^<>]*>|\[table\])\s*)?[<\[]tr\b", re.I)
_TABLE_END = re.compile(r"[<\[]/t(?:r|able)[>\]]", re.I)
_ROW_LINES = 100
_CELL_END = re.compile(r"[<\[]/t[dh][>\]]", re.I)
_CELL_START = re.compile(r"[<\[]t[dhr]\b[^<>\[\]]{0,300}[>\]]", re.I)
_LINK = re.compile(
    r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{1,200})\]\]|\[([^\[\]]{1,200})\]\(\w+:[^()\s]{0,300}\)"
)
_BOLD = re.compile(r"(?<!\*)(\*{1,3}|(?<!\w)_{1,3})(?=[^\s*_,;|])([^*_]{1,200}?)(?<=\S)\1|'{2,5}|`+")
_TEMPLATE = re.compile(r"\{\{[^|{}]{1,60}")
_HEADING = re.compile(r"(?:#{1,6} |={2,6}(?=[^=]))")
_BULLET = re.compile(r"(?:> ?)+|[-*+•·▪◦] +(?=[^\W\d])")
_WIKI_STYLE = re.compile(
    r'\b(?:style|class|align|width|colspan|rowspan|scope|bgcolor) ?= ?(?:"[^"]{0,300}"|\w+) ?\|?', re.I
)
_ANY_MARKUP = re.compile(r"[-*+•·▪◦>#=!^\[_'`<─━═]")
_RULE = re.compile(r"---|:-|-:|==|__|[─━═]|\|--")
_PLAIN = str.maketrans(
    dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ") | dict.fromkeys("│┃║¦", "|")
)
# Full-width letters and digits.
_PLAIN |= {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}


def numbered(lines: list[str]) -> list[SourceLine]:
    return [SourceLine(n, raw, raw, verbatim=bool(_VERBATIM.match(raw))) for n, raw in enumerate(lines, 1)]


def cleaned(lines: list[SourceLine]) -> list[SourceLine]:
    """A table of any markup comes out as rows with pipes between the cells."""
    is_html = any(_HTML_PAGE.search(line.raw) for line in lines if "<" in line.raw and not line.verbatim)
    result: list[SourceLine] = []
    # The cells of the wiki table's row being gathered; None outside such a table.
    cells: list[str] | None = None
    for number, text, raw, _, verbatim in _rows_on_one_line(lines):
        text = (text if text.isascii() else text.translate(_PLAIN)).strip()
        if not text or _TEMPLATE.fullmatch(text):
            result.append(SourceLine(number, ""))
        elif verbatim:
            result.append(SourceLine(number, text, raw, verbatim=True))
        elif text.startswith("{|"):
            cells = []
        elif cells is not None and text.startswith(("|-", "|}")):
            if cells:
                result.append(_line(number - 1, f"| {' | '.join(cells)} |"))
            cells = [] if text.startswith("|-") else None
        elif cells is not None and text.startswith("|+"):
            result.append(_line(number, _WIKI_STYLE.sub("", text[2:])))
        elif cells is not None and text.startswith(("|", "!")):
            cells += [_WIKI_STYLE.sub("", cell) for cell in re.split(r"\|\||!!", text[1:])]
        elif cells:
            cells[-1] += f" {text}"
        elif "[" in text or is_html:
            parts = _untagged(text, is_html)
            result += [_line(number, part, raw if len(parts) == 1 else part) for part in parts]
        else:
            result.append(_line(number, text, raw))
    if cells:
        result.append(_line(lines[-1].number, f"| {' | '.join(cells)} |"))
    return result


def _rows_on_one_line(lines: list[SourceLine]) -> list[SourceLine]:
    """A page's source may give each cell a line."""
    result: list[SourceLine] = []
    within = False
    for line in lines:
        starts = bool(_ROW_START.match(line.text))
        if within and not starts and line.number - result[-1].number < _ROW_LINES:
            result[-1] = result[-1]._replace(text=f"{result[-1].text} {line.text.strip()}")
        else:
            result.append(line)
            within = starts
        within = within and not _TABLE_END.search(line.text)
    return result


def _untagged(text: str, is_html: bool) -> list[str]:
    parts = [
        _FORUM_TAG.sub("", _CELL_START.sub("", _CELL_END.sub(" | ", part))) for part in _ROW_END.split(text)
    ]
    return (
        [html.unescape(_HTML_TAG.sub("", part)).replace("\xa0", " ") for part in parts] if is_html else parts
    )


def _line(number: int, text: str, raw: str = "") -> SourceLine:
    text = text.strip()
    if not _ANY_MARKUP.search(text):
        return SourceLine(number, text, raw)
    if _RULE.search(text) and not any(map(str.isalnum, text)):
        return SourceLine(number, "", raw)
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
    if ":" in text or text.count("</") > 1:
        text = _HTML_LABEL.sub(r"\2", text)
    return SourceLine(number, text.strip(), raw, bool(heading))
