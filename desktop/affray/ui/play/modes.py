"""Short asides in which row letters name fighters: choosing a target, dealing damage to several."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from affray.engine.dice.questions import whole_number
from affray.engine.errors import BadAnswer
from affray.engine.model import Value
from affray.engine.state.fight import AnyFight
from affray.engine.turn import roster
from affray.engine.turn.actions import Setting, checked
from affray.ui.play.declaration import next_value
from affray.ui.play.prompt import CANCEL, DIGITS, KeyHint, Prompt

_SETTING = "setting:"
# For an amount's further settings, in order: letters are taken by the rows.
_SETTING_KEYS = "/,="


class Mode(ABC):
    def __init__(self, fight: AnyFight, title: str, picked: Sequence[int] = ()) -> None:
        self.fight, self.title = fight, title
        self.picked = list(picked)
        # What to do now that the aside is over.
        self.result: Callable[[], object] | None = None

    def press(self, key: str) -> None:
        chosen = next((id for id, letter in roster.letters(self.fight).items() if letter == key), None)
        if chosen is None:
            self._other(key)
        else:
            self.pick(chosen)

    @property
    def names(self) -> str:
        return ", ".join(self.fight.fighters[key].name for key in self.picked)

    def _moved(self, key: str, among: Sequence[int]) -> list[int]:
        return [neighbour(among, self.picked[-1] if self.picked else None, key)] if among else []

    @abstractmethod
    def pick(self, fighter: int) -> None: ...

    @abstractmethod
    def _other(self, key: str) -> None: ...

    @abstractmethod
    def prompt(self) -> Prompt: ...


def neighbour(among: Sequence[int], now: int | None, key: str) -> int:
    """The next for a key that ends in Down, the one before for Up."""
    forward = key.endswith("Down")
    if now not in among:
        return among[0 if forward else -1]
    return among[(among.index(now) + (1 if forward else -1)) % len(among)]


class PickOne(Mode):
    """Keys typed meanwhile are held, so a roll called out before its target is not lost."""

    def __init__(
        self,
        fight: AnyFight,
        title: str,
        among: Sequence[int],
        then: Callable[[int], object],
        held: list[str],
    ) -> None:
        super().__init__(fight, title)
        self._among, self._then, self._held = among, then, held

    def pick(self, fighter: int) -> None:
        self.result = lambda: self._then(fighter)

    def _other(self, key: str) -> None:
        if key in ("Up", "Down"):
            self.picked = self._moved(key, self._among)
        elif key == "Enter" and self.picked:
            self.pick(self.picked[0])
        elif key == "Backspace":
            del self._held[-1:]
        elif key in tuple(DIGITS + ",=/!") or (key == "Enter" and self._held):
            self._held.append(key)

    def prompt(self) -> Prompt:
        keys = (KeyHint("Enter", self.names, lit=True), CANCEL) if self.picked else (CANCEL,)
        hint = "Press a row's letter, click the row, or use ↑ ↓ and Enter"
        return Prompt(self.title, "", shown(self._held) or None, hint, keys)


def shown(held: Sequence[str]) -> str:
    return "".join("↵" if key == "Enter" else key for key in held)


class PickMany(Mode):
    def __init__(
        self, fight: AnyFight, title: str, picked: Sequence[int], then: Callable[[list[int]], object]
    ) -> None:
        super().__init__(fight, title, picked)
        self._then = then
        self._untouched = True

    def pick(self, fighter: int) -> None:
        """The first pick replaces the guess; later ones add or take away."""
        if self._untouched:
            self.picked, self._untouched = [], False
        if fighter in self.picked:
            self.picked.remove(fighter)
        else:
            self.picked.append(fighter)

    def _other(self, key: str) -> None:
        if key in ("Up", "Down"):
            self.picked = self._moved(key, self.fight.order)
        elif key == "Enter":
            if not self.picked:
                raise BadAnswer(f"{self.title}: press a row's letter first")
            self._finish()

    def _finish(self) -> None:
        self.result = lambda: self._then(self.picked)

    def prompt(self) -> Prompt:
        hint = "Press the rows' letters or click them, then Enter"
        return Prompt(self.title, self.names, None, hint, (KeyHint("Enter", "Done", lit=True), CANCEL))


class Amount(PickMany):
    """A number for one or more fighters. It is the first of `settings`; the rest are flags and choices."""

    def __init__(
        self,
        fight: AnyFight,
        title: str,
        picked: Sequence[int],
        settings: Sequence[Setting],
        then: Callable[[list[int], dict[str, Value]], object],
        *,
        in_place: bool = False,
    ) -> None:
        super().__init__(fight, title, picked, lambda ids: then(ids, self._values))
        self.text = ""
        # The number replaces the gauge, so the rows show it as it is typed.
        self.in_place = in_place
        self._amount = settings[0]
        self._further = [s for s in settings[1:] if s.choices or isinstance(s.default, bool)]
        self._values = {setting.id: setting.default for setting in settings}

    def _other(self, key: str) -> None:
        if key in tuple(DIGITS):
            self.text = (self.text + key)[:3]
        elif key == "Backspace":
            self.text = self.text[:-1]
        for setting, button in zip(self._further, self._buttons(), strict=True):
            if key in (button.key, button.shown):
                self._values[setting.id] = next_value(setting, self._values[setting.id])
        super()._other(key)

    def _finish(self) -> None:
        if not self.text:
            raise BadAnswer(f"{self.title}: type the number first")
        self._values |= checked([self._amount], {self._amount.id: whole_number(self.text, self.title)})
        super()._finish()

    def _buttons(self) -> list[KeyHint]:
        buttons = []
        for n, setting in enumerate(self._further):
            value = self._values[setting.id]
            words = setting.choices[str(value)] if setting.choices else "yes" if value else "no"
            key = _SETTING_KEYS[n : n + 1]
            buttons.append(KeyHint(_SETTING + setting.id, f"{setting.label}: {words}", key, setting.help))
        return buttons

    def prompt(self) -> Prompt:
        hint = f"{self._amount.label}, the rows' letters, then Enter"
        return Prompt(self.title, self.names, self.text, hint, (*self._buttons(), CANCEL), DIGITS)
