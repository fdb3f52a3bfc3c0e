"""A picture dropped on a combatant."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData

from affray.engine.errors import AffrayError
from affray.engine.session.picture_edit import GivePicture
from affray.ui.figure.own_picture import keep_dropped
from affray.ui.shell.controller import Controller


def give_picture(controller: Controller, ids: Sequence[int], mime: QMimeData) -> None:
    try:
        picture = keep_dropped(mime)
    except AffrayError as error:
        controller.notify(str(error))
    else:
        controller.edit(GivePicture(tuple(ids), picture))
