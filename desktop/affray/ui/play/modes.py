"""Short asides in which row letters name fighters: choosing a target, dealing damage to several."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from affray.engine.dice.questions import whole_number
from affray.engine.errors import BadAnswer
from affray.engine.model import Value
from affray.engine.present.letters import letters_of
from affray.engine.state.fight import AnyFight
from affray.engine.turn.actions import Setting, checked
from affray.ui.kit.hints import KeyHint
from affray.ui.play.prompt import CANCEL, DIGITS, Prompt

_SETTING = "setting:"


def row_of(fight: AnyFight, letter: str) -> int | None:
    return next((key for key, own in letters_of(fight).items() if own == letter), None)


class SettingKeys:
    """The values of an aside's settings. Each flag or list of choices is switched by one of `keys`."""

    def __init__(self, settings: Sequence[Setting], keys: str) -> None:
        self.values = {setting.id: setting.default for setting in settings}
        self._switched = [s for s in settings if s.choices or isinstance(s.default, bool)]
        self._keys = keys

    def press(self, key: str) -> bool:
        for setting, button in zip(self._switched, self.buttons(), strict=True):
            if key in (button.key, button.shown):
                self.values[setting.id] = setting.after(self.values[setting.id])
                return True
        return False

    def buttons(self) -> list[KeyHint]:
        buttons = []
        for n, setting in enumerate(self._switched):
            value = self.values[setting.id]
            words = setting.choices[str(value)] if setting.choices else "yes" if value else "no"
            key = self._keys[n : n + 1]
            buttons.append(KeyHint(_SETTING + setting.id, f"{setting.label}: {words}", key, setting.help))
        return buttons


class Mode(ABC):
    def __init__(self, fight: AnyFight, title: str, picked: Sequence[int] = ()) -> None:
        self.fight, self.title = fight, title
        self.picked = list(picked)
        # What to do now that the aside is over.
        self.result: Callable[[], object] | None = None

    @property
    def names(self) -> str:
        return ", ".join(self.fight.fighters[key].name for key in self.picked)

    @abstractmethod
    def press(self, key: str, text: str = "") -> None: ...

    def pick(self, fighter: int) -> None:  # noqa: B027
        """A click on a row."""

    @abstractmethod
    def prompt(self) -> Prompt: ...


class ByLetters(Mode):
    def press(self, key: str, text: str = "") -> None:
        chosen = row_of(self.fight, key)
        if chosen is None:
            self._other("Enter" if key == "Shift+Enter" else key)
        else:
            self.pick(chosen)

    def _moved(self, key: str, among: Sequence[int]) -> list[int]:
        return [neighbour(among, self.picked[-1] if self.picked else None, key)] if among else []

    @abstractmethod
    def _other(self, key: str) -> None: ...


def neighbour(among: Sequence[int], now: int | None, key: str) -> int:
    """The next for a key that ends in Down, the one before for Up."""
    forward = key.endswith("Down")
    if now not in among:
        return among[0 if forward else -1]
    return among[(among.index(now) + (1 if forward else -1)) % len(among)]


class PickOne(ByLetters):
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


class PickMany(ByLetters):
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


class AskAmount(PickMany):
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
        super().__init__(fight, title, picked, lambda ids: then(ids, self._settings.values))
        self.text = ""
        # The number replaces the gauge, so the rows show it as it is typed.
        self.in_place = in_place
        self._amount = settings[0]
        # Signs, since the letters are taken by the rows.
        self._settings = SettingKeys(settings, "/,=")

    def _other(self, key: str) -> None:
        if key in tuple(DIGITS):
            self.text = (self.text + key)[:3]
        elif key == "Backspace":
            self.text = self.text[:-1]
        self._settings.press(key)
        super()._other(key)

    def _finish(self) -> None:
        if not self.text:
            raise BadAnswer(f"{self.title}: type the number first")
        amount = whole_number(self.text, self.title)
        self._settings.values |= checked([self._amount], {self._amount.id: amount})
        super()._finish()

    def prompt(self) -> Prompt:
        hint = f"{self._amount.label}, the rows' letters, then Enter"
        return Prompt(self.title, self.names, self.text, hint, (*self._settings.buttons(), CANCEL), DIGITS)
