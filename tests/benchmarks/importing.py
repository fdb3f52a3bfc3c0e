"""Time and memory to read each kind of file, at its usual size and at ten times that."""

import json
import tempfile
import tracemalloc
from pathlib import Path
from time import process_time

from affray.exchange.importing.reader import read
from affray.exchange.importing.step1_documents.files import open_file
from tests.benchmarks.fresh import in_fresh_process
from tests.benchmarks.row import Row
from tests.exchange.blocks import POACHER, ROWS, adventure
from tests.exchange.documents import book, xlsx

LISTS = {"Skills": "Dodge Blow +10%, Swim", "Armour": "Leather Jack", "Weapons": "Spear, Bow with 10 arrows"}
FIELDS = dict(
    zip(["WS", "BS", "S", "T", "Ag", "Int", "WP", "Fel", "A", "W", "M"], POACHER.values(), strict=True)
)


def text(count):
    lists = "".join(f"{label}: {listed}\n" for label, listed in LISTS.items())
    return "\n".join(f"Poacher {n}\n{ROWS}{lists}" for n in range(count)).encode()


def pdf(count):
    """A stat block to each page of two columns."""
    return book(adventure(count, prose=18))


def workbook(count):
    rows = [[f"Poacher {n}", *FIELDS.values(), *LISTS.values()] for n in range(count)]
    return xlsx({"Foes": [["Name", *FIELDS, *LISTS], *rows]})


def as_json(count):
    return json.dumps([{"name": f"Poacher {n}", **FIELDS, **LISTS} for n in range(count)]).encode()


# How each is made, its file's suffix, its usual number of stat blocks, and what it is called.
KINDS = (
    (text, "txt", 200, "{:,} stat blocks of text"),
    (pdf, "pdf", 50, "a PDF of {:,} pages"),
    (workbook, "xlsx", 200, "a workbook of {:,} rows"),
    (as_json, "json", 200, "{:,} creatures of JSON"),
)


def seconds_and_megabytes(make, suffix, count):
    """The memory is Python's own at its peak, in a second reading. A small file warms the libraries up."""
    with tempfile.TemporaryDirectory() as folder:
        small, path = Path(folder, f"small.{suffix}"), Path(folder, f"foes.{suffix}")
        small.write_bytes(make(2))
        path.write_bytes(make(count))
        read(open_file(small))
        start = process_time()
        assert len(read(open_file(path)).creatures) == count
        seconds = process_time() - start
        tracemalloc.start()
        read(open_file(path))
        return seconds, tracemalloc.get_traced_memory()[1] / 1e6


def run() -> list[Row]:
    rows = []
    for make, suffix, usual, called in KINDS:
        large, small = (in_fresh_process(seconds_and_megabytes, make, suffix, n) for n in (10 * usual, usual))
        what = called.format(10 * usual)
        rows.append(Row(f"Reading {what}", "a tenth of it", large[0], small[0], "s", at_most=15))
        rows.append(
            Row(f"Peak memory, reading {what}", "a tenth of it", large[1], small[1], "MB", at_most=12)
        )
    return rows
