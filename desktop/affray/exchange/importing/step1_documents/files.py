"""Opens a file as what it is, whatever it is called, and refuses at once one that is too large."""

from dataclasses import replace
from pathlib import Path

from affray.engine.errors import AffrayError
from affray.exchange.importing.step1_documents.document import (
    MEGABYTE,
    TEXT_LIMIT,
    Document,
    Kind,
    Report,
    unreported,
)
from affray.exchange.importing.step1_documents.json_data import json_document
from affray.exchange.importing.step1_documents.pdf import pdf_document
from affray.exchange.importing.step1_documents.text_files import text_document
from affray.exchange.importing.step1_documents.workbook import workbook_document

LIMITS: dict[Kind, int] = {
    "text": TEXT_LIMIT,
    "json": 50 * MEGABYTE,
    "workbook": 50 * MEGABYTE,
    "pdf": 1000 * MEGABYTE,
}
_CALLED: dict[Kind, str] = {"text": "text", "json": "JSON", "workbook": "a workbook", "pdf": "a PDF"}
# A workbook is a zip archive, or else the container of the older Office.
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def open_file(path: Path, *, pages: str = "", encoding: str = "", report: Report = unreported) -> Document:
    """`pages` chooses among a PDF's pages: "12-20, 31"."""
    try:
        with path.open("rb") as file:
            start = file.read(8)
            kind = _kind(start, path)
            size = path.stat().st_size
            _check_size(size, kind)
            if pages and kind != "pdf":
                raise AffrayError("Pages can be chosen only from a PDF.")
            if kind == "pdf":
                return pdf_document(file, pages, report)
            # A pipe has no size until it has been read.
            data = start + file.read(size or LIMITS[kind])
    except OSError as error:
        raise AffrayError(f"The file cannot be read: {error.strerror or error}.") from None
    _check_size(len(data), kind)
    if kind == "workbook":
        return workbook_document(data, report)
    document = text_document(data, encoding)
    if kind == "json":
        return replace(json_document(document.text, report), encoding=document.encoding)
    return document


def is_for_import(path: Path) -> bool:
    """Any file but JSON that Affray saved, which names its kind and format first and is opened instead."""
    if path.suffix.lower() != ".json":
        return True
    try:
        with path.open("rb") as file:
            start = file.read(500)
    except OSError:
        return False
    return not (b'"kind"' in start and b'"format"' in start)


def _kind(start: bytes, path: Path) -> Kind:
    suffix = path.suffix.lower()
    if start.startswith(b"%PDF-") or suffix == ".pdf":
        return "pdf"
    if start.startswith(_WORKBOOK_SIGNATURES):
        return "workbook"
    return "json" if suffix == ".json" else "text"


def _check_size(size: int, kind: Kind) -> None:
    if size > LIMITS[kind]:
        raise AffrayError(
            f"The file is over the limit of {LIMITS[kind] // MEGABYTE} MB for {_CALLED[kind]}. "
            "Split it, or take only the stat blocks."
        )
