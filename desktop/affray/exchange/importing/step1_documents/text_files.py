"""From a text file's bytes to its text."""

from affray.engine.errors import AffrayError
from affray.exchange.importing.step1_documents.document import Document

# Those that the GM can choose from, by Python's name for each.
CODE_PAGES = {
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp852": "Central European (DOS 852)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1257": "Baltic (Windows-1257)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS 850)",
    "utf-16-le": "UTF-16 with no mark, little-endian",
    "utf-16-be": "UTF-16 with no mark, big-endian",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32", "utf-32-le", "utf-32-be")
_NOT_TEXT = "This is not a text file. Affray reads text, CSV, HTML, JSON, PDF, xlsx, xls and ods."


def text_document(data: bytes, encoding: str = "") -> Document:
    """`encoding` is the GM's choice, where there is one."""
    import chardet

    known = [*_UNICODE, *CODE_PAGES]
    used = (
        encoding
        or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=known, compat_names=False)[
            "encoding"
        ]
    )
    if used is None:
        raise AffrayError(_NOT_TEXT)
    try:
        text = data.decode(used, "replace")
    except (LookupError, UnicodeError):
        raise AffrayError(f"There is no encoding called {used!r}. Try {', '.join(CODE_PAGES)}.") from None
    if text.startswith("{\\rtf"):
        raise AffrayError("This is rich text. Save it as PDF or plain text, or copy from it and paste.")
    warnings = []
    if lost := text.count("\ufffd"):
        warnings.append(f"The file has damaged letters, shown as \ufffd ({lost} in all).")
    return Document(text, encoding="" if used in _UNICODE else used, warnings=tuple(warnings))
