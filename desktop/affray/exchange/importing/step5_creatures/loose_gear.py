"""The weapons, armour and spells that an exported library holds beside its creatures."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from affray.engine.errors import AffrayError
from affray.engine.model import Model
from affray.exchange.importing.step3_labels.pieces import GearRow
from affray.systems import system_for


class LooseGear(NamedTuple):
    # Its part of the library: a key of `GameSystem.gear`.
    section: str
    item: Model


def loose_gear(rows: Iterable[GearRow], system: str, warnings: list[str]) -> list[LooseGear]:
    found = []
    for row in rows:
        try:
            details = json.loads(row.details)
            model = system_for(system).gear[details["gear"]].model
            # The name's cell may have been changed since, and the GM's words win.
            found.append(LooseGear(details["gear"], model.read({"name": row.name} | details["item"])))
        except (AffrayError, ValueError, KeyError, TypeError, RecursionError):
            warnings.append(f"Row {row.row} was left out: its exact details are damaged.")
    return found
