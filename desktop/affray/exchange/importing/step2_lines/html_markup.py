"""HTML becomes the lines that a browser would show, with pipes between a table's cells."""

import re
from html.parser import HTMLParser

from affray.exchange.importing.step2_lines.lines import SourceLine

# A name such as `<b>` is no page: it takes a closed part, a line break, or a label in bold.
_SIGN_OF_HTML = re.compile(r"</(?:t[dhr]|p|div|li|d[dt]|h[1-6])>|<br ?/?>|</(?:b|strong)>:? ?\w", re.I)
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "caption"}
_BREAKS = {"br", "p", "div", "li", "ul", "ol", "dl", "dt", "tr", "table", "hr", "pre", "section", *_HEADINGS}
# Within these, the end of a line of the source is only a space.
_FLOWING = {"tr", "p", "li", *_HEADINGS}
_UNSEEN = {"script", "style", "title", "nav"}


def without_html(lines: list[SourceLine]) -> list[SourceLine]:
    """Lines that are no HTML are given back as they are."""
    if not any(_SIGN_OF_HTML.search(line.raw) for line in lines if "<" in line.raw and not line.verbatim):
        return lines
    page = _Page()
    for line in lines:
        page.read(line)
    page.close()
    page.end_line()
    return page.lines


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[SourceLine] = []
        self._parts: list[str] = []
        self._open: set[str] = set()
        self._number = self._first_number = 0
        self._cells = 0

    def read(self, line: SourceLine) -> None:
        self._number = line.number
        if line.verbatim or not (line.text.strip() or self._open):
            self.end_line()
            self.lines.append(line)
            return
        self.feed(f"{line.text} ")
        if not self._open & _FLOWING:
            self.end_line()

    def end_line(self) -> None:
        text = "".join(self._parts).replace("\xa0", " ").strip()
        if self._cells:
            text = f"{' '.join(text.split())} |"
        if text:
            heading = bool(self._open & _HEADINGS)
            self.lines.append(SourceLine(self._first_number, text, text, heading=heading))
        self._parts, self._cells = [], 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("td", "th"):
            self.handle_data(" | ")
            self._cells += 1
        elif tag in _BREAKS:
            self._break(tag)
        if tag in _FLOWING or tag in _UNSEEN:
            self._open.add(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in _BREAKS:
            self._break(tag)
        self._open.discard(tag)
        if tag in ("table", "ul", "ol", "div"):
            # The end tags of rows, items and paragraphs may be left out.
            self._open -= {"tr", "li", "p"} if tag == "table" else {"li", "p"}

    def handle_data(self, data: str) -> None:
        if not self._open & _UNSEEN and (self._parts or data.strip()):
            if not self._parts:
                self._first_number = self._number
            self._parts.append(data)

    def _break(self, tag: str) -> None:
        """Among a row's cells a break is a space. A first cell that has breaks is only a frame for text."""
        if self._cells and tag not in ("tr", "table") and (self._cells > 1 or tag != "br"):
            self._parts.append(" ")
        else:
            self.end_line()
