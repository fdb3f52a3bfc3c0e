"""Puts together a figure that has a drawing all of its own. Those seen from the side face left."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QTransform

from affray.engine.present.likeness import Likeness
from affray.ui.figure import gear
from affray.ui.figure.drawing import Anchor, Drawing, PaintedPath, Part, drawing
from affray.ui.figure.pieces import Figure, Piece, oval, placed, shut_eye

# Clockwise degrees about the joint: forelegs, hind legs, the head and wings.
_TURNS = {
    "stunned": (14, -12, -18, 10),
    "held": (-10, 10, 8, 14),
    "prone": (84, 84, -8, 20),
    "helpless": (84, 84, -58, 46),
    "dead": (16, -14, -62, 70),
    "winding up": (-14, 12, 14, -10),
    "striking": (44, -26, -14, 8),
}
# A far leg that is no longer than this would vanish behind the body if it folded as much.
_SHORT_LEG = 145
_LEAN = {"stunned": -5, "winding up": 3, "striking": 6}
# A figure seen from the front has limbs that reach sideways, and so less far to fold.
_FROM_THE_FRONT = -0.3


def beast(likeness: Likeness, own: Drawing) -> Figure:
    look, pose = likeness.look, likeness.pose
    body, head = own.parts["body"], own.parts["head"]
    frontal = abs(head.places["joint"].x) < 10
    pieces = [_piece(likeness, name, part, frontal) for name, part in own.parts.items()]
    height = max(p.box.bottom() for p in pieces) - min(p.box.top() for p in pieces)
    pieces = _with_extras(likeness, own, pieces, frontal)
    places = {"face": _point(head.places["face"]), "saddle": _point(body.places["saddle"])}
    posed = []
    for piece in pieces:
        turn = _turn(pose, piece, own.parts.get(piece.name), frontal)
        if piece.name == "head":
            places["face"] = turn.map(places["face"])
        posed.append(piece.moved(turn))
    trunk = next(piece.box for piece in posed if piece.name == "body")
    if pose == "held":
        upright = frontal or trunk.height() > trunk.width() * 0.8
        posed.append(
            gear.ropes(look, trunk.center(), min(trunk.height(), trunk.width()) * 0.5, across=upright)
        )
    places["hand"] = places["face"]
    figure = Figure(posed, places, head.places["face"].size, height / look.size)
    legless = "rigid" in own.parts["left_leg"].places
    if pose == "dead":
        over = QTransform.fromScale(1, 0.45 if legless else -0.8)
        return _on_its_trunk(figure.moved(over))
    if pose in ("prone", "helpless") and not (frontal or legless):
        return _on_its_trunk(figure)
    if pose in ("prone", "helpless"):
        lying = QTransform().scale(1, 0.72 if pose == "prone" else 0.55).rotate(-14)
        return figure.moved(lying).grounded(sunk=16)
    return figure.moved(QTransform().rotate(_LEAN.get(pose, 0))).grounded()


def _on_its_trunk(figure: Figure) -> Figure:
    trunk = next(piece.box for piece in figure.pieces if piece.name == "body")
    return figure.moved(QTransform.fromTranslate(0, -trunk.bottom()))


def _piece(likeness: Likeness, name: str, part: Part, frontal: bool) -> Piece:
    shapes = part.shapes()
    pin = _point(part.places["pin"]) if "pin" in part.places else None
    far = name.startswith("right") and not frontal
    piece = Piece(name, likeness.look, shapes, pin=pin, state="far" if far else "")
    if name == "head" and likeness.pose in ("helpless", "dead"):
        for key, place in part.places.items():
            if key.startswith("eye"):
                shapes += shut_eye(_point(place), 9, dead=likeness.pose == "dead")
    return piece


def wear_barding(piece: Piece, material: str) -> None:
    """Armour covers the middle of a part, whatever its shape."""
    box, hide = max(piece.solids, key=lambda solid: solid[0].width() * solid[0].height())
    band = QPainterPath()
    if box.width() > box.height():
        band.addRoundedRect(
            box.adjusted(box.width() * 0.2, -20, -box.width() * 0.2, -box.height() * 0.2), 18, 18
        )
    else:
        band.addRect(box.adjusted(0, box.height() * 0.34, 0, -box.height() * 0.3))
    armour = PaintedPath("main" if material == "mail" else "piece", hide.intersected(band))
    # The face stays in front of it.
    after = next(index for index, shape in enumerate(piece.shapes) if shape.path is hide) + 1
    piece.shapes.insert(after if piece.name == "head" else len(piece.shapes), armour)
    piece.material = material


def cut_short(piece: Piece) -> Piece:
    box = piece.box
    kept = QPainterPath()
    kept.addRect(QRectF(box.left(), box.top(), box.width(), box.height() * 0.62))
    shapes = [PaintedPath(paint, path.intersected(kept)) for paint, path in piece.shapes[:1]]
    edge = QPainterPath()
    edge.addRect(QRectF(box.left(), kept.boundingRect().bottom() - 4, box.width(), 4))
    end = shapes[0].path.intersected(edge).boundingRect()
    shapes += [
        oval("linen", end.center(), end.width() * 0.6, 9),
        oval("gore", end.center(), end.width() * 0.3, 4),
    ]
    return Piece(piece.name, piece.look, shapes, piece.material, zone=piece.zone, state=piece.state)


def _with_extras(likeness: Likeness, own: Drawing, pieces: list[Piece], frontal: bool) -> list[Piece]:
    look, extras, places = likeness.look, drawing("extras").parts, own.parts["body"].places
    if look.horns:
        horns = own.parts["head"].places["horns"]
        shapes = extras["horns" if frontal else "side_horns"].shapes()
        pieces[-1] = Piece("head", look, pieces[-1].shapes + placed(shapes, _at(horns)), pin=pieces[-1].pin)
    if look.tail:
        pieces = [piece for piece in pieces if piece.name != "tail"]
        pieces.insert(0, Piece("tail", look, placed(extras["tail"].shapes(), _at(places["tail"]))))
    if look.wings and "left_wing" not in own.parts:
        wing = extras[f"{own.settings['wings']}_wing"]
        pin, root = _point(wing.places["pin"]), places["wings"]
        near = Piece("left_wing", look, wing.shapes(), pin=pin).moved(_at(root))
        far = Piece("right_wing", look, wing.shapes(), pin=pin, state="" if frontal else "far")
        far = far.moved(_at(root) * QTransform.fromScale(-1, 1) if frontal else _at(root).rotate(-36))
        pieces = [far, near, *pieces] if frontal else [far, *pieces[:-1], near, pieces[-1]]
    return pieces


def _turn(pose: str, piece: Piece, part: Part | None, frontal: bool) -> QTransform:
    kinds = ("foreleg", "leg", "head", "wing")
    kind = piece.name.rpartition("_")[2]
    if pose not in _TURNS or kind not in kinds or part is None or "rigid" in part.places:
        return QTransform()
    degrees: float = _TURNS[pose][kinds.index(kind)]
    if frontal:
        degrees = abs(degrees) * _FROM_THE_FRONT * (1 if piece.name.startswith("right") else -1)
    elif piece.name.startswith("right"):
        degrees *= 0.66 if piece.box.height() > _SHORT_LEG else 0.3
    joint = part.places["joint"]
    return QTransform().translate(joint.x, joint.y).rotate(degrees).translate(-joint.x, -joint.y)


def _point(place: Anchor) -> QPointF:
    return QPointF(place.x, place.y)


def _at(place: Anchor) -> QTransform:
    return QTransform().translate(place.x, place.y).scale(place.size, place.size)
