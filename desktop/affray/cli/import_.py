"""`affray import`: read the stat blocks of a text, a PDF, a workbook or JSON."""

from argparse import Namespace
from typing import Any

from affray.cli.progress_line import progress_line
from affray.engine.errors import AffrayError
from affray.engine.present.looks import look_of
from affray.engine.stat_block.block import NAME, NOTES
from affray.exchange.importing.reader import Reading, read
from affray.exchange.importing.step1_documents.files import open_file
from affray.exchange.importing.step5_creatures.creatures import Creature, cells_of
from affray.storage import glossary
from affray.systems import TITLES, system_for


def run(args: Namespace) -> tuple[dict[str, object], str]:
    taught, faults = glossary.load_all()
    try:
        with progress_line("Opening") as report:
            document = open_file(args.file, pages=args.pages, encoding=args.encoding, report=report)
        with progress_line("Reading") as report:
            reading = read(document, glossaries=taught, report=report)
    except AffrayError as error:
        raise AffrayError(f"{args.file}: {error}") from None
    if args.add:
        _store(reading)
    warnings = [*faults, *reading.warnings]
    if args.json:
        return _as_json(reading, warnings), ""
    count = len(reading.creatures)
    done = f"{count} {TITLES[reading.system]} {'creature' if count == 1 else 'creatures'}"
    if reading.gear:
        done += f" and {len(reading.gear)} of the library's other entries"
    done += " added to the library" if args.add else " read"
    if document.encoding:
        done += f"\nThe file is not Unicode, and was read as {document.encoding}. --encoding chooses another."
    blocks = [_words(creature, document.page_at(creature.line)) for creature in reading.creatures]
    return {}, "\n\n".join([*blocks, "\n".join([done, *(f"Warning: {each}" for each in warnings)])])


def _store(reading: Reading) -> None:
    from affray.storage.library import Library

    library, system = Library(), system_for(reading.system)
    with progress_line("Storing") as report:
        library.add_all(system, [creature.profile for creature in reading.creatures], report)
    for section, item in reading.gear:
        library.add(system, item, section)


def _as_json(reading: Reading, warnings: list[str]) -> dict[str, object]:
    document, combatants = reading.document, [_fields(creature) for creature in reading.creatures]
    report: dict[str, Any] = {"system": reading.system, "warnings": warnings, "combatants": combatants}
    if document.pages:
        report["places"] = [document.page_at(creature.line) for creature in reading.creatures]
    if document.encoding:
        report["encoding"] = document.encoding
    return report


def _fields(creature: Creature) -> dict[str, object]:
    """Only what the text states. Bundled gear goes by its name, as in a script."""
    profile = creature.profile
    stated = {key: value for key, value in profile.model_dump(mode="json").items() if key in creature.stated}
    fields = creature.dialect.reported(stated, profile) | {"look": look_of(profile).id}
    return fields | {"count": creature.count} if creature.count > 1 else fields


def _words(creature: Creature, page: str) -> str:
    dialect, cells = creature.dialect, cells_of(creature.profile, creature.dialect)
    name = f"{creature.count} × {cells[NAME]}" if creature.count > 1 else cells[NAME]
    lines = [
        f"{name} ({page})" if page else name,
        ", ".join(f"{t} {cells[key]}" for key, t in dialect.numbers.items() if key in creature.stated),
    ]
    lines += [f"{title}: {cells[key]}" for key, title in dialect.sections.items() if cells.get(key)]
    lines += [f"Notes: {line}" for line in cells[NOTES].splitlines()]
    return "\n  ".join(lines)
