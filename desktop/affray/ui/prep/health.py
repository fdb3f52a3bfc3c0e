"""A member's health between fights."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from affray.engine.actions import Setting
from affray.engine.errors import Illegal
from affray.engine.fighter import Fighter
from affray.engine.model import Value
from affray.engine.questions import Question, T
from affray.engine.system import AnySystem
from affray.engine.table import Table
from affray.ui.editors.card import alone
from affray.ui.forms import SettingsDialog, SettingsForm

Edit = Callable[[Fighter], object]


class _NoDice(Table):
    def ask(self, who: Fighter, question: Question[T]) -> T:
        raise Illegal(f"{question.name} needs dice: do this in the aftermath of a fight")


def health_dialog(
    system: AnySystem, fighter: Fighter, store: Callable[[Edit], object], parent: QWidget
) -> SettingsDialog:
    gauge = system.gauge(fighter)
    settings = [Setting("left", f"{gauge.label} left", gauge.left, high=gauge.full)] if gauge.full else []
    settings += [
        Setting(f"effect {n}", f"{effect.name} {effect.duration}".strip(), True, help=effect.text)
        for n, effect in enumerate(fighter.effects)
    ]
    settings += [
        Setting("dead", "Dead", fighter.status == "dead"),
        Setting("afresh", "Start afresh from the profile", help="Undoes all harm, and every point spent."),
    ]

    def edited(values: Mapping[str, Value], member: Fighter) -> None:
        if values["afresh"]:
            fresh = system.new_fighter(0, member.profile)
            for name in type(member).__dataclass_fields__.keys() - {"name", "side", "app_rolls", "asks"}:
                setattr(member, name, getattr(fresh, name))
            return
        healed = [effect for n, effect in enumerate(fighter.effects) if not values[f"effect {n}"]]
        member.effects = tuple(effect for effect in member.effects if effect not in healed)
        if values.get("left", gauge.left) != gauge.left:
            system.set_health(_NoDice(), alone(system, member), member, int(values["left"]))
        member.status = "dead" if values["dead"] else "fighting"

    words = "For healing between fights. Untick an injury that has mended."
    form = SettingsForm(settings)
    return SettingsDialog(
        fighter.name, words, form, lambda v: store(lambda member: edited(v, member)), parent
    )
