"""What the GM has said that the words of pasted stat blocks mean, remembered for the next paste."""

from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from affray.engine.errors import AffrayError, explain
from affray.engine.stat_block.lexicon import Glossary, Meaning
from affray.engine.stat_block.words import key_of
from affray.storage import documents
from affray.storage.paths import data_dir
from affray.systems import TITLES

_KIND = "glossary"


def load_all() -> tuple[dict[str, Glossary], list[str]]:
    """Each game's, and a sentence for each file that cannot be read. That must not stop a paste."""
    glossaries: dict[str, Glossary] = {}
    faults = []
    for system in TITLES:
        try:
            glossaries[system] = {key_of(phrase): meaning for phrase, meaning in _phrases(system).items()}
        except AffrayError as error:
            faults.append(str(error))
    return glossaries, faults


def teach(system: str, phrase: str, meaning: Meaning | None) -> None:
    """No meaning forgets the phrase. The file is read afresh, so that another window's words stay."""
    phrases = {known: kept for known, kept in _phrases(system).items() if key_of(known) != key_of(phrase)}
    if meaning:
        phrases[phrase] = meaning
    words = {known: kept._asdict() for known, kept in phrases.items()}
    documents.write(_path(system), _KIND, {"words": words}, _build)


def _phrases(system: str) -> dict[str, Meaning]:
    path = _path(system)
    return documents.read(path, _KIND, _build) if path.exists() else {}


def _path(system: str) -> Path:
    return data_dir() / "glossary" / f"{system}.json"


def _build(fields: documents.Fields) -> dict[str, Meaning]:
    try:
        return TypeAdapter(dict[str, Meaning]).validate_python(fields.get("words"))
    except ValidationError as error:
        raise AffrayError(f"words: {explain(error)}") from None
