"""Every label that the reader knows for one game, and the choice of a language."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module

from affray.engine.stat_block.block import ASIDE, COUNT, DETAILS, NAME, NOTES, RULES
from affray.engine.stat_block.dialect import Dialect
from affray.engine.stat_block.words import fold, table_of
from affray.systems import TITLES

_SECTIONS = table_of(
    {
        NAME: "name, names, creature, monster, character, character name, npc, npc name, creature name,"
        "imię, nazwa, nom, nombre",
        COUNT: "count, how many, number appearing, quantity, qty, liczba, ilość, quantité, anzahl, cantidad",
        NOTES: "notes, note, notatki, notizen, notas",
        DETAILS: "exact details",
        RULES: "special rules, special rule, special, specials, special abilities, special attacks, traits,"
        "powers, mutations, chaos mutations, zasady specjalne, mutacje, règles spéciales, sonderregeln,"
        "spezialregeln, mutationen, reglas especiales, mutaciones",
        ASIDE: "career, careers, race, species, description, background, concept, slaughter margin,"
        "career entries, career exits, insanities, flaws, profesja, rasa, carrière, karriere, volk, rasse,"
        "carrera, raza",
    }
)
_TITLES = {DETAILS: "Exact details", RULES: "Special rules"}
# The rows of a character sheet. Only the current one says what the character can do now.
STAGES = table_of(
    {
        "start": "starting, start, base, basic, initial, starting profile, base profile, rolled,"
        "początkowa, początkowe, de base, profil de base, départ, profil de départ, anfang, anfangswert,"
        "grundwert, inicial",
        "advance": "advance, advances, adv, advance scheme, advances taken, taken, bought, career, scheme,"
        "rozwój, schemat rozwoju, plan de carrière, avancement, carrière, steigerung, steigerungen, mejora,"
        "mejoras, avance",
        "current": "current, total, final, now, actual, current profile, aktualna, aktualne, obecna, actuel,"
        "profil actuel, aktuell, gesamt, value, values, score, rating",
    }
)


class KnownLabels:
    """It remembers the language of the last labels, so each reading has its own."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.sections = dict(_SECTIONS)
        for labels in dialect.section_labels.values():
            self.sections |= labels
        meanings: dict[str, set[str]] = {}
        for labels in dialect.number_labels.values():
            for label, key in labels.items():
                meanings.setdefault(label, set()).add(key)
        self.labels = frozenset(meanings)
        self._certain = {label: min(keys) for label, keys in meanings.items() if len(keys) == 1}
        self.phrases = self.labels | self.sections.keys() | dialect.headings | STAGES.keys()
        # A column's heading may have lost its spaces: "WeaponSkill".
        known = (*dialect.part_labels, *self.sections, *self.labels)
        self.headers = {phrase.replace(" ", ""): phrase for phrase in known}
        # By its first word, the most words that a phrase has.
        self.reach: dict[str, int] = {}
        for words in sorted(map(str.split, self.phrases), key=len):
            self.reach[words[0]] = len(words)
        self.language = "en"

    def keys_of(self, labels: Iterable[str]) -> Mapping[str, str]:
        """Label to key, in the language that knows most of these labels. A tie keeps the last choice."""
        given, tables = set(labels), self.dialect.number_labels
        self.language = max((self.language, *tables), key=lambda code: len(given & tables[code].keys()))
        spoken = tables[self.language]
        return {label: key for label in given if (key := spoken.get(label) or self._certain.get(label))}

    def names_column(self, heading: str) -> bool:
        return self.sections.get(fold(heading[:40])) == NAME


def title_of(dialect: Dialect, key: str) -> str:
    return dialect.numbers.get(key) or dialect.sections.get(key) or _TITLES.get(key) or key.capitalize()


@cache
def dialect_for(system_id: str) -> Dialect:
    """Each game's package has a `stat_block.dialect` module with a `DIALECT`."""
    dialect: Dialect = import_module(f"affray.systems.{system_id}.stat_block.dialect").DIALECT
    return dialect


# For a file's pages and keys, which are looked at before its game is known.


def is_number_label(text: str) -> bool:
    return any(known.headers.get(_squeezed(text)) in known.labels for known in _every_game())


def section_of(text: str) -> str:
    """The key of the section that has this label, or ""."""
    keys = (known.sections.get(known.headers.get(_squeezed(text), "")) for known in _every_game())
    return next(filter(None, keys), "")


def starts_with_label(line: str) -> bool:
    words = fold(line).split()
    is_heading = any(" ".join(words) in known.dialect.headings for known in _every_game())
    is_header = len(words) > 1 and all(map(is_number_label, words[:2]))
    return is_heading or is_header or (":" in line and bool(section_of(line.partition(":")[0])))


@cache
def _every_game() -> list[KnownLabels]:
    return [KnownLabels(dialect_for(system)) for system in TITLES]


def _squeezed(text: str) -> str:
    return "" if len(text) > 60 or any(map(str.isdigit, text)) else fold(text).replace(" ", "")
