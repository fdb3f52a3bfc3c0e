"""What every kind of file becomes: one text, which remembers where its pages begin."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

# Takes how much is done, and of how much. It may raise, to stop the reading.
Report = Callable[[int, int], None]
Kind = Literal["text", "pdf", "workbook", "json"]

MEGABYTE = 1024 * 1024
TEXT_LIMIT = 5 * MEGABYTE
TOO_LONG = "The text is over the limit of 5 MB. Split it, or take only the stat blocks."


def unreported(done: int, total: int) -> None:
    """For a caller that shows no progress."""


class Page(NamedTuple):
    first_line: int
    # "page 12", "sheet Foes".
    title: str


@dataclass(frozen=True, slots=True)
class Document:
    text: str
    kind: Kind = "text"
    pages: tuple[Page, ...] = ()
    # The code page that was used, for a file that was not Unicode.
    encoding: str = ""
    # What of the file is not in the text, a sentence each.
    warnings: tuple[str, ...] = ()

    @property
    def is_book(self) -> bool:
        """Whether most of it is other matter, which does not belong to any creature."""
        return self.kind in ("pdf", "workbook")

    def page_at(self, line: int) -> str:
        after = bisect_right(self.pages, line, key=lambda page: page.first_line)
        return self.pages[after - 1].title if after else ""

    def place_of(self, line: int) -> str:
        return self.page_at(line) or f"line {line}"


def split_lines(text: str) -> list[str]:
    return re.split("\r\r\n|\r\n|[\r\n\v\f\x85\u2028\u2029]", text)


def bound(kind: Kind, pages: Iterable[tuple[str, list[str]]], warnings: Iterable[str] = ()) -> Document:
    """One document from each page's title and lines."""
    lines: list[str] = []
    starts = []
    for title, page in pages:
        starts.append(Page(len(lines) + 1, title))
        lines += page
    return Document("\n".join(lines), kind, tuple(starts), warnings=tuple(warnings))
