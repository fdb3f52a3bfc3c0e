"""A member's health between fights."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from affray.engine.game import AnySystem
from affray.engine.model import Value
from affray.engine.state.fighter import Fighter
from affray.engine.turn.actions import Setting
from affray.storage import members
from affray.ui.kit.forms import SettingsDialog, SettingsForm

Edit = Callable[[Fighter], object]


def health_dialog(
    system: AnySystem, fighter: Fighter, store: Callable[[Edit], object], parent: QWidget
) -> SettingsDialog:
    gauge = system.present.gauge(fighter)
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
            members.start_afresh(system, member)
            return
        healed = [effect for n, effect in enumerate(fighter.effects) if not values[f"effect {n}"]]
        left = int(values.get("left", gauge.left))
        members.mend(system, member, None if left == gauge.left else left, healed, dead=bool(values["dead"]))

    words = "For healing between fights. Untick an injury that has mended."
    form = SettingsForm(settings)
    return SettingsDialog(
        fighter.name, words, form, lambda v: store(lambda member: edited(v, member)), parent
    )
