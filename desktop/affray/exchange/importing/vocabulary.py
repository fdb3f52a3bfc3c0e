"""Every word that the reader knows for one game, and the choice of a language."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module

from affray.engine.stat_block import ASIDE, DETAILS, NAME, NOTES, Dialect, fold, table_of

_SECTIONS = table_of(
    {
        NAME: "name, names, creature, monster, character, character name, npc, npc name, creature name,"
        "imię, nazwa, nom, nombre",
        NOTES: "notes, note, notatki, notizen, notas",
        DETAILS: "exact details",
        ASIDE: "career, careers, race, species, special rules, special, description, background, concept,"
        "slaughter margin, career entries, career exits, mutations, insanities, traits, flaws, profesja,"
        "rasa, zasady specjalne, carrière, règles spéciales, karriere, volk, rasse, sonderregeln, carrera,"
        "raza, reglas especiales",
    }
)
_TITLES = {DETAILS: "Exact details"}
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


class Vocabulary:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.sections = {**_SECTIONS, **dialect.section_labels}
        meanings: dict[str, set[str]] = {}
        for language in (*dialect.languages, dialect.labels):
            for label, key in language.items():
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
        self._language: Mapping[str, str] = next(iter(dialect.languages), {})

    def language_of(self, labels: Iterable[str]) -> Mapping[str, str]:
        """Label to key, in the language that knows most of these labels. A tie keeps the last choice."""
        given = set(labels)
        choices = (self._language, *self.dialect.languages)
        spoken = self._language = max(choices, key=lambda language: len(given & language.keys()))
        return {label: key for label in given if (key := spoken.get(label) or self._certain.get(label))}

    def names_column(self, heading: str) -> bool:
        return self.sections.get(fold(heading[:40])) == NAME


def title_of(dialect: Dialect, key: str) -> str:
    return dialect.numbers.get(key) or dialect.sections.get(key) or _TITLES.get(key) or key.capitalize()


@cache
def dialect_for(system_id: str) -> Dialect:
    """Each game's package has a `stat_block` module with a `DIALECT`."""
    dialect: Dialect = import_module(f"affray.systems.{system_id}.stat_block").DIALECT
    return dialect
