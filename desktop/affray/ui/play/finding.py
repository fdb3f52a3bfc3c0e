"""Asides in which one of many things is found by typing: a spell, or what everyone tests."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import MappingProxyType

from affray.engine import matching
from affray.engine.dice.sums import signed
from affray.engine.errors import BadAnswer
from affray.engine.model import Value
from affray.engine.state.fight import AnyFight
from affray.engine.state.sides import PARTY
from affray.engine.turn.actions import Setting
from affray.ui.kit.hints import KeyHint
from affray.ui.play.modes import Mode, SettingKeys
from affray.ui.play.prompt import CANCEL, Match, Prompt

_MATCH = "match:"
_NUMBERS = "123456789"
_LONGEST = 40


class Find(Mode):
    """Letters narrow the list. Enter takes the lit row, and a digit the row with that number."""

    def __init__(
        self,
        fight: AnyFight,
        title: str,
        choices: Mapping[str, str],
        then: Callable[[str], object],
        *,
        notes: Mapping[str, str] = MappingProxyType({}),
        current: str = "",
    ) -> None:
        super().__init__(fight, title)
        self._choices, self._notes, self._then = choices, notes, then
        self._text = ""
        self._found = list(choices)
        self._lit = self._found.index(current) if current in choices else 0

    def press(self, key: str, text: str = "") -> None:
        letter = key.removeprefix("Shift+")
        if key.startswith(_MATCH):
            self._take(key.removeprefix(_MATCH))
        elif key in tuple(_NUMBERS):
            self._take_row(int(key) - 1)
        elif letter == "Enter":
            self._take_row(self._lit)
        elif key in ("Up", "Down"):
            self._lit = (self._lit + (1 if key == "Down" else -1)) % max(1, len(self._found))
        elif key == "Backspace":
            self._search(self._text[:-1])
        elif key == "Space":
            self._search(self._text + " ")
        elif text.isalpha() and any(text.casefold() in name.casefold() for name in self._choices.values()):
            self._search(self._text + text)
        elif len(letter) == 1 and letter.isalpha():
            self._search(self._text + letter.lower())

    def _search(self, text: str) -> None:
        self._text, self._lit = text[:_LONGEST], 0
        self._found = matching.best_first(self._text, self._choices)

    def _take_row(self, row: int) -> None:
        if row >= len(self._found):
            raise BadAnswer("There is no such row. Backspace takes a letter off")
        self._take(self._found[row])

    def _take(self, choice: str) -> None:
        self.result = partial(self._then, choice)

    def prompt(self) -> Prompt:
        matches = tuple(
            Match(
                _MATCH + key,
                _NUMBERS[n : n + 1],
                self._choices[key],
                self._notes.get(key, ""),
                n == self._lit,
            )
            for n, key in enumerate(self._found)
        )
        hint = "Click one or press its number, or type a letter or two and Enter"
        if not matches:
            hint = "Nothing matches. Backspace takes a letter off"
        # A note's first line is on its row. The rest is told of the lit row, and in each row's tooltip.
        why = matches[self._lit].note.partition("\n")[2] if matches else ""
        return Prompt(self.title, why, self._text, hint, (CANCEL,), matches=matches)


class FindTest(Find):
    """What is tested, by whom, and how hard it is. With no one selected, everyone tests."""

    def __init__(
        self,
        fight: AnyFight,
        choices: Mapping[str, str],
        settings: Sequence[Setting],
        selected: Sequence[int],
        then: Callable[["FindTest", str], object],
    ) -> None:
        super().__init__(fight, "Test what?", choices, partial(then, self))
        present = fight.present()
        self._groups = {
            "everyone": [fighter.id for fighter in present],
            "the party": [fighter.id for fighter in present if fighter.side == PARTY],
            "the foes": [fighter.id for fighter in present if fighter.side != PARTY],
        }
        self.picked = list(selected) or list(self._groups["everyone"])
        self.opposed = False
        self._stepped = next((setting for setting in settings if setting.step), None)
        self._settings = SettingKeys(settings, "=!")

    @property
    def values(self) -> dict[str, Value]:
        return self._settings.values

    def pick(self, fighter: int) -> None:
        if fighter in self.picked:
            self.picked.remove(fighter)
        else:
            self.picked.append(fighter)

    def press(self, key: str, text: str = "") -> None:
        if key == ",":
            groups = [name for name, ids in self._groups.items() if ids]
            place = groups.index(self._group) + 1 if self._group in groups else 0
            self.picked = list(self._groups[groups[place % len(groups)]]) if groups else []
        elif key == "/":
            self.opposed = not self.opposed
        elif key in ("+", "-") and self._stepped:
            self.values[self._stepped.id] = self._stepped.stepped(self.values[self._stepped.id], key == "+")
        elif not self._settings.press(key):
            super().press(key, text)

    def _take(self, choice: str) -> None:
        if not self.picked:
            raise BadAnswer("No one is chosen to test: click their rows")
        super()._take(choice)

    @property
    def _group(self) -> str:
        """The narrowest name for those picked, if they have one."""
        return next((name for name, ids in reversed(self._groups.items()) if set(ids) == {*self.picked}), "")

    def prompt(self) -> Prompt:
        keys = [
            KeyHint(",", f"Who: {self._group or 'the selected'}", tip="A click on a row adds it or drops it"),
            KeyHint("/", "Opposed", tip="One fighter rolls once, and each must do better", lit=self.opposed),
            *self._settings.buttons(),
        ]
        why = "" if self._group else self.names
        if setting := self._stepped:
            keys += [KeyHint(sign, setting.step_words(sign == "+"), tip=setting.help) for sign in "-+"]
            if (value := int(self.values[setting.id])) != setting.default:
                why = f"{setting.label} {value if setting.default else signed(value)}. {why}"
        return super().prompt()._replace(why=why, keys=(*keys, CANCEL))
