"""From a file's bytes to text, however it was saved."""

import codecs
import re
import unicodedata
from collections import Counter
from pathlib import Path

from affray.engine.errors import AffrayError

LIMIT = 5 * 1024 * 1024
TOO_LONG = "The text is over the limit of 5 MB. Split it, or take only the stat blocks."

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"%PDF-": "This is a PDF. Open it, copy the stat block and paste that.",
    b"PK\x03\x04": "This is a workbook or an archive. Save the sheet as CSV, or copy and paste its cells.",
    b"\xd0\xcf\x11\xe0": "This is an Office file. Save it as CSV or plain text, or copy from it and paste.",
    b"{\\rtf": "This is rich text. Save it as plain text, or copy from it and paste.",
}
_WESTERN = ("àâçéèêëîïôùûüœ", "äöüßé", "áéíóúüñ", "àèéìòù", "ãõáâàçéêíóôú", "åäöæøé")
_CENTRAL = ("ąćęłńóśźż", "áčďéěíňóřšťúůýž")
# The likeliest first, each with the alphabets that it is used for.
_CODE_PAGES = {
    "cp1252": _WESTERN,
    "cp1250": _CENTRAL,
    "iso8859-2": _CENTRAL[:1],
    "mac-roman": _WESTERN[:3],
    "cp850": _WESTERN[:3],
}
# Marks that print as nothing, and a terminal's colour codes.
_INVISIBLE = re.compile("[\ufeff\u200b\u00ad\ud800-\udfff]|\x1b\\[[0-9;]{0,20}m")
_PUNCTUATION = "–—‘’“”„•…«»°×·€£½\xa0"


def read_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(LIMIT + 1))
    except OSError as error:
        raise AffrayError(f"The file cannot be read: {error.strerror or error}.") from None


def decode(data: bytes) -> str:
    if len(data) > LIMIT:
        raise AffrayError(TOO_LONG)
    for start, advice in _NOT_TEXT.items():
        if data.startswith(start):
            raise AffrayError(advice)
    wide = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    if wide:
        try:
            text = data.decode(wide)
        except UnicodeError:
            raise AffrayError(
                f"The file looks like {wide.upper()} text, but is damaged or cut short."
            ) from None
    else:
        text = _narrow(data.removeprefix(codecs.BOM_UTF8))
    # Old editors pad a file, or end it with Ctrl+Z.
    text = text.rstrip("\0\x1a")
    if "\0" in text:
        raise AffrayError("This is not a text file: it holds NUL bytes. Use plain text, CSV or TSV.")
    return text


def lines_of(text: str) -> list[str]:
    if len(text) > LIMIT or len(text.encode(errors="replace")) > LIMIT:
        raise AffrayError(TOO_LONG)
    return split_lines(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)))


def split_lines(text: str) -> list[str]:
    return re.split("\r\r\n|\r\n|[\r\n\v\f\x85\u2028\u2029]", text)


def _unmarked_utf16(data: bytes) -> str | None:
    sample = data.rstrip(b"\0")[:2000]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 4 > min(even, odd) * 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _narrow(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeError:
        pass
    if len(re.findall(rb"[\xc2-\xdf][\x80-\xbf]|\xe2[\x80-\xbf]{2}", data)) > data.decode(
        errors="replace"
    ).count("\ufffd"):
        # UTF-8 with a few stray bytes, as when two files were joined.
        escaped = data.decode(errors="surrogateescape")
        return re.sub(
            "[\udc80-\udcff]", lambda m: bytes([ord(m[0]) & 0xFF]).decode("cp1252", "replace"), escaped
        )
    high = Counter(re.findall(rb"[\x80-\xff]", data))
    if len(re.findall(rb"[\xc0-\xff]{4,}", data)) * 12 > high.total():
        return data.decode("cp1251", "replace")

    def fit(page: str) -> int:
        letters = [(byte.decode(page, "replace").lower(), count) for byte, count in high.items()]
        return max(
            sum(count for letter, count in letters if letter in alphabet + _PUNCTUATION)
            for alphabet in _CODE_PAGES[page]
        )

    return data.decode(max(_CODE_PAGES, key=fit), "replace")
