"""A PDF's text, page by page, without its running heads and page numbers."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median
from threading import Lock
from typing import Any, BinaryIO, NamedTuple

from affray.engine.errors import AffrayError
from affray.exchange.importing.step1_documents.document import (
    MEGABYTE,
    Document,
    Report,
    bound,
    split_lines,
)
from affray.exchange.importing.vocabulary import starts_with_label

_TEXT_LIMIT = 20 * MEGABYTE
# Of the page's height, at the top and at the bottom.
_MARGIN = 0.09
# In points. A narrower gap is a space between words.
_LEAST_GUTTER = 7
# With fewer letters than this, a page is a picture.
_LEAST_LETTERS = 20
# How PDFium marks a hyphen at which it has joined a word.
_SOFT_HYPHEN = re.compile("[\x02\ufffe](?:\r\n)?")
_RANGE = re.compile(r"(\d{1,6})(?:\s*[-–]\s*(\d{1,6})?)?")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})

# PDFium must not be called from two threads at once, and a cancelled reading may still be on its last page.
_pdfium = Lock()


class _Page(NamedTuple):
    number: int
    lines: list[str]
    # The lines that stand in the top and bottom margins.
    margins: set[str]


def pdf_document(file: BinaryIO, pages: str, report: Report) -> Document:
    import pypdfium2

    with _pdfium:
        try:
            with pypdfium2.PdfDocument(file) as pdf:
                read = _pages(pdf, chosen_pages(pages, len(pdf)), report)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise AffrayError(
                    "This PDF is locked with a password. Open it, and copy the stat blocks or print them "
                    "to a new PDF."
                ) from None
            raise AffrayError("This PDF is damaged or cut short, and cannot be opened.") from None
    pictures = [page.number for page in read if sum(map(len, page.lines)) < _LEAST_LETTERS]
    if len(pictures) == len(read):
        raise AffrayError(
            "This PDF is a scan: the pages are pictures, with no text. Run it through text recognition "
            "(OCR) first."
        )
    warnings = []
    if pictures:
        warnings.append(f"These pages have no text, and may be scans: {_ranges(pictures)}.")
    return bound("pdf", [(f"page {page.number}", page.lines) for page in _without_furniture(read)], warnings)


def chosen_pages(wanted: str, count: int) -> list[int]:
    """From "12-20, 31, 90-". No choice is all of them."""
    numbers: set[int] = set()
    for part in re.split(r"[,;]|(?<=\d) +(?=\d)", wanted.strip() or "1-"):
        found = _RANGE.fullmatch(part.strip())
        if found:
            first = int(found[1])
            last = first if found[0] == found[1] else int(found[2] or count)
            if not 1 <= first <= last <= count:
                raise AffrayError(f"Pages: {found[0]} does not fit this PDF, whose pages are 1 to {count}.")
            numbers.update(range(first, last + 1))
        elif part.strip() or not numbers:
            raise AffrayError(f"Pages: “{wanted}” is not a list of pages, such as 12-20, 31.")
    return sorted(numbers)


def _pages(pdf: Any, numbers: list[int], report: Report) -> list[_Page]:
    pages: list[_Page] = []
    letters = 0
    for number in numbers:
        report(len(pages), len(numbers))
        page = pdf[number - 1]
        try:
            pages.append(_page(page, number))
        finally:
            page.close()
        letters += sum(map(len, pages[-1].lines))
        if letters > _TEXT_LIMIT:
            raise AffrayError(f"By page {number} the text is over the limit of 20 MB. Choose fewer pages.")
    return pages


def _page(page: Any, number: int) -> _Page:
    text = page.get_textpage()
    left, bottom, right, top = page.get_bbox()
    gutter = _gutter([text.get_rect(n) for n in range(text.count_rects())], left, right)
    body = text.get_text_range() if gutter is None else _column_by_column(text, gutter)
    margin = (top - bottom) * _MARGIN
    edges = f"{text.get_text_bounded(bottom=top - margin)}\n{text.get_text_bounded(top=bottom + margin)}"
    return _Page(number, _lines(body), set(_lines(edges)))


def _lines(text: str) -> list[str]:
    return [line.strip() for line in split_lines(_SOFT_HYPHEN.sub("", text).translate(_LIGATURES))]


def _gutter(boxes: list[tuple[float, float, float, float]], left: float, right: float) -> float | None:
    """Where to part two columns that are stored line by line across the page, as few are."""
    middle, width = (left + right) / 2, right - left
    on_left = [box for box in boxes if box[2] <= middle]
    on_right = [box for box in boxes if box[0] >= middle]
    crossing = len(boxes) - len(on_left) - len(on_right)
    changes = sum((one[0] < middle) != (other[0] < middle) for one, other in pairwise(boxes))
    if not on_left or not on_right or crossing > len(boxes) / 10 or changes < len(boxes) / 4:
        return None
    # A table across the page also changes sides, but its cells are narrow.
    narrowest = min(median(box[2] - box[0] for box in side) for side in (on_left, on_right))
    return middle if narrowest > width / 7 else None


def _column_by_column(text: Any, gutter: float) -> str:
    """A line that runs through the gutter, such as a title, stays whole."""
    import pypdfium2

    letters = "".join(chr(pypdfium2.raw.FPDFText_GetUnicode(text, n)) for n in range(text.count_chars()))
    left: list[str] = []
    right: list[str] = []
    for line in re.finditer(r"[^\r\n\x02]+\x02?", letters):
        reached, parting = 0.0, line.end()
        for word in re.finditer(r"\S+", line[0]):
            start = line.start() + word.start()
            begins = text.get_charbox(start)[0]
            if begins >= gutter:
                parting = start if begins - reached > _LEAST_GUTTER else line.end()
                break
            reached = text.get_charbox(line.start() + word.end() - 1)[2]
        left.append(letters[line.start() : parting].strip())
        right.append(letters[parting : line.end()].strip())
    return "\r\n".join(filter(None, [*left, *right]))


def _without_furniture(pages: list[_Page]) -> list[_Page]:
    """A line in the margin that comes again on another page would cut a stat block in two."""
    counts = Counter(_pattern(line, page) for page in pages for line in page.margins)
    cleaned = []
    for page in pages:
        lines = list(page.lines)
        for line in page.margins & set(lines):
            if line and counts[_pattern(line, page)] > 1 and not starts_with_label(line):
                lines.remove(line)
        cleaned.append(page._replace(lines=lines))
    return cleaned


def _pattern(line: str, page: _Page) -> tuple[str, int | None]:
    """A page's number keeps step with the pages."""
    number = re.search(r"^\d{1,4}\b|\b\d{1,4}$|(?<=age )\d{1,4}", line)
    if number is None:
        return line, None
    return line[: number.start()] + line[number.end() :], int(number[0]) - page.number


def _ranges(numbers: list[int]) -> str:
    starts = [number for number in numbers if number - 1 not in numbers]
    ends = [number for number in numbers if number + 1 not in numbers]
    return ", ".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))
