"""The commands that print, save and copy. Each imports its own works, to keep the launch quick."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from affray.engine.errors import AffrayError
from affray.storage import disk
from affray.ui.shell.controller import Controller


def save_roster_pdf(controller: Controller, parent: QWidget) -> None:
    from affray.ui.dialogs.exchange.roster_pdf import roster_pdf

    if not controller.fight.fighters:
        controller.notify("There is no one in the encounter to print.")
        return
    title = f"{controller.fight.title} roster"
    _save(
        controller,
        parent,
        "the roster",
        title,
        "pdf",
        lambda: roster_pdf(controller.system, controller.fight),
    )


def save_log(controller: Controller, parent: QWidget) -> None:
    from affray.exchange.exporting.recap import log_markdown

    def content() -> bytes:
        return log_markdown(controller.system, controller.encounter).encode()

    _save(controller, parent, "the log", f"{controller.fight.title} log", "md", content)


def save_library_csv(controller: Controller, parent: QWidget) -> None:
    from affray.ui.dialogs.exchange.library_csv import SavingDialog, kinds
    from affray.ui.files.dialogs import choose_to_save

    def save(path: Path) -> None:
        tell = partial(_tell, controller, parent)
        SavingDialog(parent).save(controller.system, path, chooser.selectedNameFilter(), tell)

    title = f"{controller.system.title} library"
    chooser = choose_to_save(parent, "Save the library", title, save, "csv", kinds())


def copy_recap(controller: Controller, parent: QWidget) -> None:
    from affray.exchange.exporting.recap import recap

    QApplication.clipboard().setText(recap(controller.system, controller.encounter))
    controller.notify("The recap is on the clipboard.")


def copy_stat_block(controller: Controller, parent: QWidget) -> None:
    """Five goblins are one stat block."""
    from affray.exchange.exporting.writing import stat_block

    profiles = []
    for key in controller.view.affected:
        if (profile := controller.fight.fighters[key].profile) not in profiles:
            profiles.append(profile)
    if not profiles:
        controller.notify("Select a combatant to copy.")
        return
    QApplication.clipboard().setText("\n".join(stat_block(controller.system.id, each) for each in profiles))
    what = (
        f"{len(profiles)} stat blocks are"
        if len(profiles) > 1
        else f"The stat block of {profiles[0].name} is"
    )
    controller.notify(f"{what} on the clipboard.")


def _save(
    controller: Controller, parent: QWidget, what: str, title: str, suffix: str, content: Callable[[], bytes]
) -> None:
    from affray.ui.files.dialogs import choose_to_save

    def write(path: Path) -> None:
        try:
            disk.write_bytes(path, content(), make_folder=False)
        except AffrayError as error:
            _tell(controller, parent, str(error), "error")
        else:
            _tell(controller, parent, f"Saved {what} as {path.name}.", "muted")

    choose_to_save(parent, f"Save {what}", title, write, suffix)


def _tell(controller: Controller, parent: QWidget, words: str, role: str) -> None:
    from affray.ui.kit.dialog import Dialog

    if isinstance(parent, Dialog):
        # The window's own notice would be hidden behind it.
        parent.say(words, role)
    else:
        controller.notify(words)
