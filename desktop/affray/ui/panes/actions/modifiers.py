"""The highlighted action's modifiers and settings, as chips that can be switched."""

from affray.engine.dice.sums import signed
from affray.engine.model import Value
from affray.engine.turn import acting
from affray.engine.turn.actions import Intent, Setting
from affray.ui.kit.chips import ChipBar
from affray.ui.play.declaration import next_value
from affray.ui.play.prompt import KeyHint
from affray.ui.shell.controller import Controller

_TERM, _SETTING, _ALL = "term:", "setting:", "settings"
# A longer list opens the form, since a click at a time would be slow.
_MOST_CYCLED = 4


class Modifiers(ChipBar):
    def __init__(self, controller: Controller) -> None:
        super().__init__("Modifiers")
        self._controller = controller
        self.pressed.connect(self._pressed)

    def show_intent(self, intent: Intent | None) -> None:
        self.show_keys([*self._settings(intent), *self._terms(intent)] if intent else [])

    def _terms(self, intent: Intent) -> list[KeyHint]:
        system, fight = self._controller.system, self._controller.fight
        if any(refusal.final for refusal in acting.refusals(system, fight, intent)):
            return []
        keys = {}
        sums = system.rules.actions[intent.action].preview(fight, intent).sums
        for total in sums:
            for term in (*total.modifiers, *total.ignored):
                off = term in total.ignored
                words = f"{total.base.reason}: {term}" if total is not sums[0] else str(term)
                told = f"{total}\nClick to {'count it again' if off else 'leave it out of this roll'}"
                keys[words] = KeyHint(_TERM + term.reason, words, "", told, not off, off)
        return list(keys.values())

    def _settings(self, intent: Intent) -> list[KeyHint]:
        settings = self._controller.declaration.settings(intent)
        steps, keys = [], []
        for setting in settings:
            value = intent.settings.get(setting.id, setting.default)
            if setting.step:
                told = f"{setting.label}: now {signed(int(value))}. {setting.help}"
                steps += [
                    KeyHint("-", f"−{setting.step}", "", told),
                    KeyHint("+", f"+{setting.step}", "", told),
                ]
            elif setting.prominent or value != setting.default:
                words = _words(setting, value)
                keys.append(
                    KeyHint(_SETTING + setting.id, words, setting.key, setting.help, value != setting.default)
                )
        told = "\n".join(f"{s.label} ({s.key})" if s.key else s.label for s in settings)
        return [KeyHint(_ALL, "Options…", "", f"Ctrl+I\n{told}"), *steps, *keys] if settings else []

    def _pressed(self, key: str) -> None:
        controller = self._controller
        declaration, intent = controller.declaration, controller.declaration.highlighted()
        if intent is None:
            return
        setting = next((s for s in declaration.settings(intent) if _SETTING + s.id == key), None)
        if key.startswith(_TERM):
            controller.click(lambda: declaration.toggle_modifier(key.removeprefix(_TERM)))
        elif setting and (isinstance(setting.default, bool) or 0 < len(setting.choices) <= _MOST_CYCLED):
            value = next_value(setting, intent.settings.get(setting.id, setting.default))
            controller.click(lambda: declaration.set(setting.id, value))
        elif setting or key == _ALL:
            self.edit_settings(setting.id if setting else "")
        else:
            controller.press(key)

    def edit_settings(self, first: str = "") -> None:
        """Every setting and modifier of the highlighted action, in one form."""
        from affray.ui.kit.forms import SettingsDialog, SettingsForm

        controller = self._controller
        intent = controller.declaration.highlighted()
        if intent is None:
            controller.notify("Options belong to an action: roll initiative first")
            return
        action, settings = (
            controller.system.rules.actions[intent.action],
            controller.declaration.settings(intent),
        )
        terms = [Setting(key.key, key.label, key.lit) for key in self._terms(intent)]

        def apply(values: dict[str, Value]) -> None:
            ignored = frozenset(term.id.removeprefix(_TERM) for term in terms if not values[term.id])
            changed = {
                s.id: values[s.id] for s in settings if values[s.id] != s.default or s.id in intent.settings
            }
            controller.click(lambda: controller.declaration.change(settings=changed, ignored=ignored))

        form = SettingsForm([*settings, *terms], intent.settings)
        SettingsDialog(action.label, action.rule, form, apply, self.window()).open()
        if first:
            form.fields[first].setFocus()


def _words(setting: Setting, value: Value) -> str:
    if setting.choices:
        return f"{setting.label}: {setting.choices.get(str(value), value)}"
    if isinstance(value, bool):
        return f"{setting.label}: {'yes' if value else 'no'}"
    return f"{setting.label}: {value}"
