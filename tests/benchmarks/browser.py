"""From Ctrl+O to the browser's first painted rows, with many encounters beside few."""

import os
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmarks.battle import battle
from tests.benchmarks.fresh import in_fresh_process
from tests.benchmarks.row import Row

SAMPLES = 7


def milliseconds(count):
    from PySide6.QtWidgets import QApplication, QWidget

    from affray.storage import encounter_folder
    from affray.storage.encounter_index import EncounterIndex
    from affray.ui.files.browser import Browser

    app = QApplication([])
    first = encounter_folder.create(battle(lines=200))
    for number in range(1, count):
        first.with_stem(f"{number:012}").write_bytes(first.read_bytes())
    window = QWidget()

    def first_rows():
        start = perf_counter()
        # A new index each time, as on the first opening after a launch.
        browser = Browser(EncounterIndex(), lambda: first, lambda path, _: path, window)
        browser.show()
        app.processEvents()
        browser.repaint()
        taken = perf_counter() - start
        assert len(browser.model.rows) >= 20
        browser.reject()
        return taken * 1000

    return median(first_rows() for _ in range(SAMPLES))


def with_encounters(count):
    with TemporaryDirectory() as folder:
        os.environ["AFFRAY_DATA_DIR"] = folder
        return in_fresh_process(milliseconds, count)


def run() -> list[Row]:
    many, few = with_encounters(500), with_encounters(20)
    return [Row("The browser's first rows, 500 encounters", "20 encounters", many, few, "ms", at_most=2)]
