"""From a likeness to a figure: which drawing, what rides what, and which piece is which zone."""

from dataclasses import replace
from functools import lru_cache

from PySide6.QtGui import QTransform

from affray.engine.present.likeness import Likeness
from affray.engine.present.looks import Look
from affray.ui.figure.beast import beast, cut_short, wear_barding
from affray.ui.figure.biped import biped, biped_head
from affray.ui.figure.drawing import Drawing, drawing, has_drawing
from affray.ui.figure.pieces import Figure, Piece


def figure_of(likeness: Likeness) -> Figure:
    """Flames and wards are painted over a figure, so they need no new one."""
    return _figure(likeness._replace(burning=False, warded=False))


def head_of(likeness: Likeness) -> Figure:
    """Enough of a figure for a token, which spares the work of its limbs."""
    own = _own_drawing(likeness.look)
    if own.settings["build"]:
        return biped_head(likeness, own)
    figure = beast(likeness, own)
    figure.pieces = [piece for piece in figure.pieces if piece.name in ("body", "head")]
    return figure


@lru_cache(maxsize=64)
def _figure(likeness: Likeness) -> Figure:
    if likeness.mount:
        return _mounted(likeness, likeness.mount, rider_is_subject=True)
    if likeness.rider:
        return _mounted(likeness.rider._replace(turned=likeness.turned), likeness, rider_is_subject=False)
    return _alone(likeness)


def _own_drawing(look: Look) -> Drawing:
    name = f"looks/{look.key}"
    return drawing(name if has_drawing(name) else f"looks/{look.id}")


def _alone(likeness: Likeness, *, riding: bool = False) -> Figure:
    own = _own_drawing(likeness.look)
    if likeness.look.body == "centaur":
        figure = _centaur(likeness, own)
    elif own.settings["build"]:
        figure = biped(likeness, own, riding=riding)
    else:
        figure = beast(likeness, own)
        if likeness.turned:
            figure = figure.moved(QTransform.fromScale(-1, 1))
    _finish(figure, likeness, on_frame=bool(own.settings["build"]))
    return figure


def _finish(figure: Figure, likeness: Likeness, *, on_frame: bool) -> None:
    materials, names = dict(likeness.zones), {piece.name for piece in figure.pieces}
    for index, piece in enumerate(figure.pieces):
        piece.zone = zone = _zone(piece.name, names, set(materials))
        if zone is None:
            continue
        limb = piece.name.startswith(("left", "right"))
        if (
            not on_frame
            and materials[zone] != "none"
            and piece.name not in ("tail", "left_wing", "right_wing")
        ):
            wear_barding(piece, materials[zone])
        if limb and not on_frame and (zone, "lost") in likeness.injuries:
            piece = figure.pieces[index] = cut_short(piece)
        if likeness.pose == "dead":
            piece.state = "dead"
        elif limb and (zone, "useless") in likeness.injuries:
            piece.state = "useless"


def _zone(name: str, names: set[str], zones: set[str]) -> str | None:
    """A chart may know a limb by another name: on the common one, a wolf's forelegs are its arms."""
    if name == "gear" or not zones:
        return None
    if name in zones:
        return name
    side, _, kind = name.partition("_")
    if kind == "hand":
        return f"{side}_arm"
    first = next((limb for limb in ("arm", "foreleg", "wing") if f"{side}_{limb}" in names), None)
    if kind == first:
        spare = [f"{side}_{limb}" for limb in ("arm", "foreleg", "wing")]
        return next((zone for zone in spare if zone in zones and zone not in names), "body")
    return f"{side}_leg" if kind == "foreleg" else "body"


def _centaur(likeness: Likeness, own: Drawing) -> Figure:
    look = likeness.look
    barrel = look._replace(skin=look.hair, hair=look.cloth, horns=False)
    horse = beast(
        likeness._replace(look=barrel, pose="prone" if likeness.pose == "dead" else likeness.pose),
        drawing(f"looks/{own.settings['on']}"),
    )
    horse.pieces = [
        replace(p, name="barrel") if p.name == "body" else p for p in horse.pieces if p.name != "head"
    ]
    chest = next(piece.box for piece in horse.pieces if piece.name == "barrel")
    upper = likeness._replace(look=look._replace(wings=False, tail=False), turned=False)
    man = biped(upper, own, riding=True)
    man.pieces = [piece for piece in man.pieces if not piece.name.endswith("leg")]
    place = QTransform().translate(chest.left() + 36, chest.top() + 62).scale(0.8, 0.8)
    place.rotate(-64 if likeness.pose in ("helpless", "dead") else 0).translate(0, -man.places["seat"].y())
    man = man.moved(place, 0.8)
    figure = Figure(horse.pieces + man.pieces, horse.places | man.places, man.face_radius, 470 / look.size)
    return figure.moved(QTransform.fromScale(-1, 1)) if likeness.turned else figure


def _mounted(rider: Likeness, mount: Likeness, *, rider_is_subject: bool) -> Figure:
    # The mount is drawn facing right, the way that a rider's two-handed weapon points.
    steed = _alone(mount._replace(turned=True))
    person = _alone(rider, riding=True)
    scale = steed.metre / person.metre
    seat = person.places.get("seat", person.box.center())
    saddle = steed.places.get("saddle", steed.places["face"])
    place = QTransform().translate(saddle.x(), saddle.y() - 6).scale(scale, scale)
    person = person.moved(place.translate(-seat.x(), -seat.y()), scale)
    subject, other = (person, steed) if rider_is_subject else (steed, person)
    for piece in other.pieces:
        piece.zone = None
    far_side: list[Piece] = [piece for piece in person.pieces if piece.name == "right_leg"]
    near_side = [piece for piece in person.pieces if piece not in far_side]
    return Figure(far_side + steed.pieces + near_side, subject.places, subject.face_radius, steed.metre)
