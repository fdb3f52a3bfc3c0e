"""The sheets of an xlsx, xls or ods file, as rows with tabs between the cells."""

import csv
import io
import re
import zipfile

from affray.engine.errors import AffrayError
from affray.exchange.importing.step1_documents.document import (
    MEGABYTE,
    TEXT_LIMIT,
    Document,
    Report,
    bound,
    split_lines,
)

_MOST_CELLS = 20_000_000
_MOST_UNPACKED = 250 * MEGABYTE
_EXTENT = re.compile(rb'<dimension ref="(?:\w+:)?([A-Z]{1,3})(\d{1,7})"')
_TOO_MUCH = "The workbook's cells hold more than the limit of 5 MB of text. Copy out the stat blocks."
_UNREADABLE = (
    "This is a damaged workbook, or another kind of document or archive. "
    "Save it as xlsx, CSV or PDF, or copy from it and paste."
)


def workbook_document(data: bytes, report: Report) -> Document:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    sheets: list[tuple[str, list[str]]] = []
    letters = 0
    try:
        _check_extent(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            text = io.StringIO()
            writer = csv.writer(text, delimiter="\t")
            for row in workbook.get_sheet_by_name(name).to_python(skip_empty_area=False):
                report(len(sheets), len(workbook.sheet_names))
                cells = [_shown(cell) for cell in row]
                letters += writer.writerow(cells if any(cells) else [])
                if letters > TEXT_LIMIT:
                    raise AffrayError(_TOO_MUCH)
            sheets.append((f"sheet {name}", split_lines(text.getvalue())))
    except PasswordError:
        raise AffrayError("This workbook is locked with a password. Save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, RuntimeError):
        raise AffrayError(_UNREADABLE) from None
    return bound("workbook", sheets)


def _shown(cell: object) -> str:
    """A cell shown as 34% holds 0.34, and no number of either game lies between 0 and 1."""
    if not isinstance(cell, float):
        return str(cell)
    if cell.is_integer():
        return str(int(cell))
    percent = round(cell * 100, 6)
    return f"{percent:g}%" if 0 < cell < 1 else f"{cell:.10g}"


def _check_extent(data: bytes) -> None:
    """The library sets aside memory for every cell up to the farthest, and cannot be stopped."""
    if not data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
        if sum(part.file_size for part in parts) > _MOST_UNPACKED:
            raise AffrayError(_TOO_MUCH)
        for part in parts:
            with archive.open(part) as file:
                extent = _EXTENT.search(file.read(4096))
            if extent and _column_number(extent[1].decode()) * int(extent[2]) > _MOST_CELLS:
                raise AffrayError(
                    f"A sheet reaches as far as cell {extent[1].decode()}{extent[2].decode()}, which is over "
                    "the limit of 20 million cells. Copy the stat blocks to a new workbook."
                )


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
