"""What a figure holds or has dropped. Each is drawn pointing up, with the hand at the origin."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QTransform

from affray.engine.present.looks import Look
from affray.engine.present.views import Held
from affray.ui.figure.drawing import PaintedPath, drawing
from affray.ui.figure.pieces import Piece

_SHIELDS = ("buckler", "wooden shield", "metal shield")
_POLES = ("spear", "halberd", "trident", "staff", "lance")
_SHOOTERS = ("bow", "crossbow", "long gun", "pistol")
_HANGING = ("sling", "net", "bow")
# A sword or an axe for two hands is this much bigger.
_GREAT = 1.35


def is_shield(item: Held) -> bool:
    return item.drawing in _SHIELDS


def shoots(item: Held) -> bool:
    return item.drawing in (*_SHOOTERS, "sling")


def hands_apart(item: Held) -> float:
    return 70 if item.drawing in _POLES + _SHOOTERS else 30


def in_hand(
    item: Held, look: Look, grip: QPointF, outwards: int, tilt: float, scale: float, floor: float | None
) -> Piece:
    if is_shield(item) or item.drawing in _HANGING:
        tilt = 0
    elif item.drawing in _POLES and floor is not None:
        tilt = 6
    piece = _piece(item, look).moved(
        QTransform().translate(grip.x(), grip.y()).scale(outwards * scale, scale).rotate(tilt)
    )
    if floor is not None and piece.box.bottom() > floor:
        return piece.moved(QTransform.fromTranslate(0, floor - piece.box.bottom()))
    return piece


def in_both_hands(item: Held, look: Look, grips: dict[str, QPointF], tilt: float, scale: float) -> Piece:
    grip = grips["right"]
    if item.drawing not in _POLES + _SHOOTERS:
        grip, scale = grips["left"], scale * _GREAT
    piece = _piece(item, look, "drawn bow" if item.drawing == "bow" else "")
    return piece.moved(QTransform().translate(grip.x(), grip.y()).scale(scale, scale).rotate(tilt))


def dropped(items: Sequence[Held], look: Look, body: QRectF, scale: float) -> list[Piece]:
    """They lie on the ground in front."""
    pieces = []
    for index, item in enumerate(items):
        piece = _piece(item, look)
        shrink = scale * min(0.85, 210 / piece.box.height())
        place = QTransform().translate(body.center().x() + index * 110 - 30, max(body.bottom(), 0) + 18)
        place.scale(shrink, shrink * (0.4 if is_shield(item) else 0.7)).rotate(-87)
        pieces.append(piece.moved(place.translate(-piece.box.center().x(), -piece.box.center().y())))
    return pieces


def in_flight(item: Held, look: Look) -> Piece:
    """Point first along the x axis, with its middle at the origin."""
    piece = _piece(item, look)
    middle = piece.box.center()
    return piece.moved(QTransform().rotate(90).translate(-middle.x(), -middle.y()))


def tumbles(item: Held) -> bool:
    return item.drawing not in _POLES


def ropes(look: Look, centre: QPointF, reach: float, *, across: bool) -> Piece:
    """The sign of being held: coils about the body."""
    shapes = []
    for level, slope in ((-24, 3), (-6, -4), (12, 4), (30, -3)):
        coil, twists = QPainterPath(), QPainterPath()
        coil.addRoundedRect(QRectF(-reach, -5.5, 2 * reach, 11), 5.5, 5.5)
        for along in range(8 - round(reach), round(reach) - 6, 10):
            twists.moveTo(along - 3, 5)
            twists.lineTo(along + 3, -5)
        place = QTransform().translate(centre.x(), centre.y()).rotate(0 if across else 90)
        place.translate(0, level).rotate(slope)
        shapes += [PaintedPath("rope", place.map(coil)), PaintedPath("line", place.map(twists))]
    return Piece("gear", look, shapes)


def _piece(item: Held, look: Look, name: str = "") -> Piece:
    state = item.state if item.state in ("damaged", "broken") else ""
    return Piece("gear", look, drawing("gear").parts[name or item.drawing].shapes(), state=state)
