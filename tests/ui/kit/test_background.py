import threading
import time
from itertools import count

import pytest
import shiboken6

from affray.engine.errors import AffrayError
from affray.ui.kit.background import ProgressLine


@pytest.fixture
def line(qtbot):
    made = ProgressLine()
    yield made
    if shiboken6.isValid(made):
        shiboken6.delete(made)


def endless(ended):
    def work(report):
        try:
            for number in count():
                try:
                    report(min(number, 3), 10)
                except Exception:
                    continue
                time.sleep(0.001)
        finally:
            ended.set()

    return work


def test_work_runs_on_another_thread_and_its_result_arrives_on_the_windows(line, qtbot):
    got = []
    line.run("Reading", lambda _: threading.get_ident(), lambda ran: got.extend([ran, threading.get_ident()]))
    qtbot.waitUntil(lambda: bool(got))
    assert got[0] != got[1] == threading.get_ident()
    assert not line.worker.busy


def test_slow_work_shows_its_progress_and_cancel_stops_it(line, qtbot):
    ended, got = threading.Event(), []
    line.run("Reading", endless(ended), got.append)
    qtbot.waitUntil(lambda: line.isVisible() and line.bar.value() == 3)
    line.cancel_button.click()
    assert ended.wait(5)
    qtbot.wait(30)
    assert (got, line.isVisible()) == ([], False)


def test_new_work_stops_the_old(line):
    ended, got = threading.Event(), []
    line.run("Reading", endless(ended), got.append)
    line.run("Reading", lambda _: "second", got.append)
    line.worker.wait()
    assert ended.wait(5)
    assert got == ["second"]


def test_closing_the_dialog_stops_its_work(line):
    ended = threading.Event()
    line.run("Reading", endless(ended), print)
    shiboken6.delete(line)
    assert ended.wait(5)


def test_a_refusal_arrives_as_its_message(line):
    def refuse(report):
        raise AffrayError("adventure.pdf: is locked")

    told = []
    line.worker.failed.connect(told.append)
    line.run("Reading", refuse, told.append)
    line.worker.wait()
    assert told == ["adventure.pdf: is locked"]
