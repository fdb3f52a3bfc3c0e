"""Writes contact sheets of every look, weapon and state, in both themes.

    python packaging/contact_sheets.py FOLDER [--blind SEED] [--only SHEET ...]

With --blind it writes the looks alone, numbered and shuffled, and their names apart in key.txt.
"""

import argparse
import os
import random
from collections.abc import Callable, Sequence
from math import ceil
from pathlib import Path
from typing import Any, get_args

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from affray.engine.present.likeness import Likeness
from affray.engine.present.looks import Look, dressed, looks
from affray.engine.present.views import GearDrawing, Held, Material
from affray.engine.state.body import chart_of
from affray.engine.state.profile import Appearance
from affray.ui.figure.painter import paint_figure
from affray.ui.figure.scene import Scene
from affray.ui.kit import theme

Cell = tuple[str, Scene]
WIDTH, CAPTION = 1920, 26
POSES = ("stunned", "held", "prone", "helpless", "dead")
OUTCOMES = ("missed", "parried", "soaked", "wounding", "critical", "fatal")
TWO_HANDED = ("sword", "axe", "hammer", "flail", "halberd", "staff", "bow", "crossbow", "long gun")


def likeness(look: Look | str, material: Material = "none", **state: Any) -> Likeness:
    look = looks()[look] if isinstance(look, str) else look
    return Likeness(look, tuple((zone, material) for zone in chart_of(look.body).zones), **state)


def armed(weapon: GearDrawing, shield: GearDrawing = "", *, two_handed: bool = False) -> tuple[Held, ...]:
    held = [Held("right_arm", "blade", "", drawing=weapon, two_handed=two_handed)] if weapon else []
    return (*held, Held("left_arm", "shield", "", drawing=shield)) if shield else tuple(held)


def main_looks() -> list[Cell]:
    return [(look.title, Scene(likeness(look))) for look in looks().values() if look.key == look.id]


def variants() -> list[Cell]:
    cells = [(look.title, Scene(likeness(look))) for look in looks().values() if look.key != look.id]
    for key in ("human", "goblin", "wolf", "spider", "serpent"):
        added = dressed(looks()[key], Appearance(wings=True, horns=True, tail=True))
        cells.append((f"{added.title}, all added", Scene(likeness(added))))
    return cells


def in_armour(material: Material) -> Callable[[], list[Cell]]:
    def cells() -> list[Cell]:
        wearers = [look for look in looks().values() if look.key == look.id]
        return [(look.title, Scene(likeness(look, material, held=armed("sword")))) for look in wearers]

    return cells


def weapons() -> list[Cell]:
    cells = []
    for name in get_args(GearDrawing):
        if name not in ("", "nothing"):
            held = armed("", name) if name == "buckler" or "shield" in name else armed(name)
            cells.append((name, Scene(likeness("human", held=held))))
    for name in TWO_HANDED:
        held = armed(name, two_handed=True)  # type: ignore[arg-type]
        cells.append((f"{name}, two hands", Scene(likeness("human", "leather", held=held))))
    return cells


def states() -> list[Cell]:
    held = armed("axe", "wooden shield")
    return [
        (f"{key}, {pose}", Scene(likeness(key, "leather" if key == "orc" else "none", held=held, pose=pose)))
        for key in ("human", "orc", "wolf", "horse", "spider", "dragon", "serpent", "centaur")
        for pose in POSES
    ]


def harm() -> list[Cell]:
    guard = likeness("human", "mail", held=armed("sword"))
    cells = [
        (outcome, Scene(guard, lit=None if outcome in OUTCOMES[:2] else "left_arm", outcome=outcome))
        for outcome in OUTCOMES
    ]
    injuries = [("left_arm", kind) for kind in ("bleeding", "useless", "lost hand", "lost")]
    for injury in (*injuries, ("left_leg", "lost"), ("body", "dented")):
        hurt = likeness("human", "plate" if "dented" in injury else "none", injuries=frozenset({injury}))
        cells.append((injury[1], Scene(hurt)))
    return [
        *cells,
        ("damage", Scene(guard, marks={"body": 9, "left_leg": 2})),
        ("burning", Scene(guard._replace(burning=True))),
        ("magical armour", Scene(likeness("caster", held=armed("staff"), warded=True))),
        (
            "mounted",
            Scene(likeness("human", "plate", held=armed("lance", "metal shield"), mount=likeness("horse"))),
        ),
        ("mounted", Scene(likeness("goblin", held=armed("spear"), mount=likeness("giant wolf")))),
        ("winding up", Scene(guard._replace(pose="winding up", turned=True))),
        ("striking", Scene(guard._replace(pose="striking", turned=True))),
        ("lost", Scene(likeness("wolf", injuries=frozenset({("left_arm", "lost")})))),
    ]


SHEETS: dict[str, Callable[[], list[Cell]]] = {
    "looks": main_looks,
    "variants": variants,
    "leather": in_armour("leather"),
    "mail": in_armour("mail"),
    "plate": in_armour("plate"),
    "weapons": weapons,
    "states": states,
    "harm": harm,
}


def write_sheet(path: Path, cells: Sequence[Cell], columns: int = 8) -> None:
    width = WIDTH // columns
    height = round(width * 1.3)
    image = QImage(WIDTH, ceil(len(cells) / columns) * height, QImage.Format.Format_RGB32)
    image.fill(theme.colours().pane)
    with QPainter(image) as painter:
        for index, (caption, scene) in enumerate(cells):
            cell = QRectF(index % columns * width, index // columns * height, width, height)
            paint_figure(painter, cell.adjusted(4, 6, -4, -CAPTION), scene)
            painter.setFont(theme.font(1.2))
            painter.setPen(theme.colours().text)
            painter.drawText(cell.adjusted(0, height - CAPTION, 0, 0), Qt.AlignmentFlag.AlignCenter, caption)
    if not image.save(str(path)):
        raise SystemExit(f"{path} could not be written")


def write_blind(folder: Path, seed: int) -> None:
    cells = main_looks()
    random.Random(seed).shuffle(cells)
    numbered = [(str(number), scene) for number, (_, scene) in enumerate(cells, 1)]
    for page, first in enumerate(range(0, len(cells), 18), 1):
        write_sheet(folder / f"unlabelled-{page}.png", numbered[first : first + 18], columns=6)
    key = "".join(f"{number} {title}\n" for number, (title, _) in enumerate(cells, 1))
    (folder / "key.txt").write_text(key, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--blind", type=int, metavar="SEED")
    parser.add_argument("--only", nargs="+", choices=SHEETS, default=list(SHEETS), metavar="SHEET")
    args = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    args.folder.mkdir(parents=True, exist_ok=True)
    if args.blind is not None:
        theme.apply("dark")
        write_blind(args.folder, args.blind)
    else:
        for mode in ("dark", "light"):
            theme.apply(mode)
            for name in args.only:
                write_sheet(args.folder / f"{name}-{mode}.png", SHEETS[name]())
    app.quit()


if __name__ == "__main__":
    main()
