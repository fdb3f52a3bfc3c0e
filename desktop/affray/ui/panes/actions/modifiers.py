"""The highlighted action's modifiers and settings, as chips that can be switched."""

from affray.engine.model import Value
from affray.engine.turn.actions import Setting
from affray.ui.kit.chips import ChipBar
from affray.ui.play.panel import ALTERNATIVE, SETTING, TERM, Panel, term_keys
from affray.ui.shell.controller import Controller


class Modifiers(ChipBar):
    def __init__(self, controller: Controller) -> None:
        super().__init__("Modifiers")
        self._controller = controller
        self._panel: Panel | None = None
        self.pressed.connect(self._pressed)

    def show_panel(self, panel: Panel | None) -> None:
        self._panel = panel
        self.show_keys(panel.modifiers if panel else ())

    def _pressed(self, key: str) -> None:
        controller, panel = self._controller, self._panel
        if panel is None:
            return
        setting = next((setting for setting in panel.settings if SETTING + setting.id == key), None)
        if key.startswith(TERM):
            controller.toggle_modifier(key.removeprefix(TERM))
        elif key.startswith(ALTERNATIVE):
            alternative = panel.preview.alternatives[int(key.removeprefix(ALTERNATIVE))]
            controller.set_setting(alternative.setting, alternative.value)
        elif setting is None:
            controller.press_button(key)
        elif setting.searched or isinstance(setting.default, bool) or len(setting.choices) == 2:
            controller.turn_setting(setting.id)
        elif setting.choices:
            controller.find_setting(setting.id)
        else:
            self.edit_settings(setting.id)

    def edit_settings(self, first: str = "") -> None:
        """Every setting and modifier of the highlighted action, in one form."""
        from affray.ui.kit.forms import SettingsDialog, SettingsForm

        controller, panel = self._controller, self._panel
        if panel is None or panel.intent is None:
            controller.notify("Options belong to an action: choose one first")
            return
        intent, settings = panel.intent, panel.settings
        terms = [Setting(key.key, key.label, key.lit) for key in term_keys(panel.preview)]

        def apply(values: dict[str, Value]) -> None:
            ignored = frozenset(term.id.removeprefix(TERM) for term in terms if not values[term.id])
            changed = {
                s.id: values[s.id] for s in settings if values[s.id] != s.default or s.id in intent.settings
            }
            controller.set_options(changed, ignored)

        form = SettingsForm([*settings, *terms], intent.settings)
        SettingsDialog(panel.label, panel.rule, form, apply, self.window()).open()
        if first:
            form.fields[first].setFocus()
