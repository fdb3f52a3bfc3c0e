"""`affray import`: read stat blocks or a spreadsheet."""

from argparse import Namespace
from typing import Any

from affray.engine.errors import AffrayError
from affray.engine.present.looks import look_of
from affray.engine.stat_block import NAME, NOTES
from affray.exchange.importing.creatures import Creature, cells_of
from affray.exchange.importing.decoding import read_file
from affray.exchange.importing.reading import Reading, read
from affray.systems import TITLES, system_for


def run(args: Namespace) -> tuple[dict[str, Any], str]:
    try:
        reading = read(read_file(args.file))
    except AffrayError as error:
        raise AffrayError(f"{args.file}: {error}") from None
    if args.add:
        _store(reading)
    warnings = reading.warnings
    if args.json:
        combatants = [_fields(creature) for creature in reading.creatures]
        return {"system": reading.system, "warnings": warnings, "combatants": combatants}, ""
    count = len(reading.creatures)
    done = f"{count} {TITLES[reading.system]} creature{'s' * (count > 1)} "
    done += "added to the library" if args.add else "read"
    parts = [*map(_words, reading.creatures), "\n".join([done, *(f"Warning: {each}" for each in warnings)])]
    return {}, "\n\n".join(parts)


def _store(reading: Reading) -> None:
    from affray.storage.library import Library

    library, system = Library(), system_for(reading.system)
    for creature in reading.creatures:
        library.add(system, creature.profile)


def _fields(creature: Creature) -> dict[str, Any]:
    """Only what the text states. Bundled gear goes by its name, as in a script."""
    profile = creature.profile
    fields = profile.model_dump(mode="json")
    stated = {key: value for key, value in fields.items() if key in creature.stated}
    return creature.dialect.reported(stated, profile) | {"look": look_of(profile).id}


def _words(creature: Creature) -> str:
    dialect, cells = creature.dialect, cells_of(creature.profile, creature.dialect)
    lines = [
        cells[NAME],
        ", ".join(f"{t} {cells[key]}" for key, t in dialect.numbers.items() if key in creature.stated),
    ]
    lines += [f"{title}: {cells[key]}" for key, title in dialect.sections.items() if cells.get(key)]
    lines += [f"Notes: {line}" for line in cells[NOTES].splitlines()]
    return "\n  ".join(lines)
