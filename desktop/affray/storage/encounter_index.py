"""What the browser lists of each encounter. A file is read again only when it has changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from affray.engine.errors import AffrayError
from affray.storage import disk, documents
from affray.storage.documents import BadFile
from affray.storage.encounter_format import KIND
from affray.storage.encounters import load
from affray.systems import TITLES


class EncounterSummary(NamedTuple):
    """One file of the folder. One that does not open has a fault, and its last good copy's title."""

    path: Path
    stamp: disk.Stamp
    title: str
    system: str = ""
    round: int = 0
    fighters: int = 0
    fault: BadFile | None = None
    # The whole file has been validated. Until then only its heading is known.
    checked: bool = True


def describe(path: Path) -> EncounterSummary:
    stamp = disk.stamp(path)
    try:
        encounter = load(path)
    except BadFile as fault:
        good = describe(fault.last_good) if fault.last_good else EncounterSummary(path, stamp, path.name)
        return EncounterSummary(path, stamp, good.title, good.system, fault=fault)
    fight = encounter.fight
    return EncounterSummary(path, stamp, fight.title, encounter.system, fight.round, len(fight.fighters))


def skim(path: Path) -> EncounterSummary:
    """The same without validating the fighters or the history, nor loading their game."""
    stamp = disk.stamp(path)
    with suppress(AffrayError):
        match documents.read(path, KIND, dict):
            case {
                "system": str(system),
                "fight": {"title": str(title), "round": int(number), "fighters": dict(fighters)},
            } if system in TITLES:
                return EncounterSummary(path, stamp, title, system, number, len(fighters), checked=False)
    return describe(path)


class EncounterIndex:
    """One thread may fill it while another lists it."""

    def __init__(self) -> None:
        self._known: dict[Path, EncounterSummary] = {}

    def known(self, paths: Sequence[Path]) -> list[EncounterSummary]:
        """Those that have been read so far."""
        return [summary for path in paths if (summary := self._known.get(path))]

    def skim(self, paths: Sequence[Path], report: Callable[[int, int], None] | None = None) -> None:
        for done, path in enumerate(paths):
            if report:
                report(done, len(paths))
            known = self._known.get(path)
            if known is None or known.stamp != disk.stamp(path):
                self._known[path] = skim(path)

    def check(self, paths: Sequence[Path], report: Callable[[int, int], None]) -> None:
        """Validate those that have only been skimmed."""
        for done, summary in enumerate(self.known(paths)):
            report(done, len(paths))
            if not summary.checked:
                self._known[summary.path] = describe(summary.path)
