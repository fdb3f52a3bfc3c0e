"""The scene on the players' display: two fighters face to face at their true sizes, and the blow."""

from collections.abc import Sequence
from math import pi, sin
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QRadialGradient, QTransform

from affray.engine.present.likeness import Likeness, Pose
from affray.engine.present.players import PlayersView, Portrait, SeenBlow
from affray.ui.figure import gear
from affray.ui.figure.assembly import figure_of
from affray.ui.figure.limbs import Lighting, paint_piece
from affray.ui.figure.painter import paint_body
from affray.ui.figure.pieces import Piece
from affray.ui.figure.scene import Scene
from affray.ui.figure.signs import extent, sign
from affray.ui.figure.token import paint_token
from affray.ui.figure.track import paint_track
from affray.ui.kit import theme
from affray.ui.kit.painting import CENTRE
from affray.ui.players.lettering import font_of, ink_of, state_of, write, write_wrapped

WAITING = "The fight has not begun"

# The shares of the animation at which the attacker lets fly, and the blow arrives.
_SWING, _IMPACT = 0.28, 0.5
# The stage is at least this many metres high, so that two goblins are not giants.
_LEAST_HEIGHT = 1.9
_MOST_WAITING = 8


class _Spot(NamedTuple):
    """Where a fighter stands."""

    foot: QPointF
    room: float
    # Pixels to a metre.
    metre: float
    # Those on the right are mirrored, to face the one on the left.
    mirrored: bool = False

    def place(self, likeness: Likeness, shift: float = 0) -> QTransform:
        figure = figure_of(likeness)
        scale = self.metre / figure.metre
        middle = (
            figure_of(_posed(likeness, "standing") if likeness.pose in _ACTS else likeness).box.center().x()
        )
        place = QTransform().translate(round(self.foot.x() + shift), self.foot.y())
        return place.scale(-scale if self.mirrored else scale, scale).translate(-middle, 0)


_ACTS: tuple[Pose, Pose] = ("winding up", "striking")


def paint_stage(
    painter: QPainter, area: QRectF, view: PlayersView, unit: float, progress: float | None
) -> None:
    colours, blow = theme.colours(), view.blow
    floor = QRectF(area.left() + 2 * unit, area.top() + 14 * unit, area.width() - 4 * unit, 0)
    floor.setBottom(area.bottom() - 23 * unit)
    _paint_backdrop(painter, area, floor.bottom(), unit)
    headline = QRectF(area.left() + 3 * unit, area.top() + unit, area.width() - 6 * unit, 13 * unit)
    banner = QRectF(headline.left(), area.bottom() - 11 * unit, headline.width(), 10 * unit)
    if blow and (blow.fresh or progress is not None):
        moment = 1.0 if progress is None else progress
        if blow.attacker is None:
            moment = _IMPACT + moment * (1 - _IMPACT)
        _paint_blow(painter, floor, blow, unit, moment)
        if moment >= _IMPACT:
            ink = colours.danger if blow.outcome in ("wounding", "critical", "fatal") else colours.text
            write(painter, headline, blow.headline.upper(), font_of(11 * unit, bold=True), ink, CENTRE)
            write_wrapped(painter, banner, blow.sentence, 4 * unit)
        return
    cast = view.waiting[:_MOST_WAITING] or [each for each in (view.acting, *view.opponents) if each]
    for portrait, spot in zip(cast, _spots(floor, cast, facing=not view.waiting), strict=True):
        likeness = portrait.likeness._replace(turned=not view.waiting)
        paint_body(painter, Scene(likeness, marks=portrait.marks), spot.place(likeness))
        _paint_plate(painter, portrait, spot, unit)
    title = (
        f"{view.acting.who.name}’s turn" if view.acting else f"Round {view.round}" if view.round else WAITING
    )
    write(painter, headline, title, font_of(7 * unit, bold=True), colours.accent, CENTRE)
    if blow:
        write(painter, banner, blow.sentence, font_of(3 * unit), colours.muted, CENTRE)


def _paint_backdrop(painter: QPainter, area: QRectF, ground: float, unit: float) -> None:
    colours, shape = theme.colours(), QPainterPath()
    shape.addRoundedRect(area, 1.5 * unit, 1.5 * unit)
    horizon = (ground - 7 * unit - area.top()) / area.height()
    sky = QLinearGradient(area.topLeft(), area.bottomLeft())
    sky.setColorAt(0, colours.pane)
    sky.setColorAt(horizon, theme.mix(colours.pane, QColor("#7286a8"), 0.34))
    sky.setColorAt(horizon + 0.004, theme.mix(colours.pane, QColor("#8a7452"), 0.36))
    sky.setColorAt(min(1.0, horizon + 0.2), colours.pane)
    painter.fillPath(shape, sky)


def _spots(floor: QRectF, cast: Sequence[Portrait], *, facing: bool) -> list[_Spot]:
    """One scale for all, so that a troll towers over a halfling. With `facing`, the rest face the first."""
    if not cast:
        return []
    heights, widths = [], []
    for portrait in cast:
        likeness = portrait.likeness._replace(turned=facing)
        figure = figure_of(likeness)
        box = extent(figure, likeness)
        heights.append(-box.top() / figure.metre)
        widths.append(box.width() / figure.metre)
    # Even the smallest needs room for its name.
    widths = [max(width, 0.45 * max(widths)) for width in widths]
    metre = min(floor.height() / max(*heights, _LEAST_HEIGHT), floor.width() / sum(widths))
    spare = (floor.width() - metre * sum(widths)) / len(cast)
    spots, left = [], floor.left()
    for index, width in enumerate(widths):
        room = width * metre + spare
        spots.append(_Spot(QPointF(left + room / 2, floor.bottom()), room, metre, facing and index > 0))
        left += room
    return spots


def _paint_plate(painter: QPainter, portrait: Portrait, spot: _Spot, unit: float) -> None:
    who, width = portrait.who, spot.room
    line = QRectF(spot.foot.x() - width / 2 + unit, spot.foot.y() + 3.4 * unit, width - 2 * unit, 5.6 * unit)
    if who.face.picture:
        paint_token(
            painter, QRectF(line.left(), line.top() - unit, 12 * unit, 12 * unit), who.face, ink_of(who)
        )
        line.adjust(13 * unit, 0, -13 * unit if width > 45 * unit else 0, 0)
    write(painter, line, who.name, font_of(4.4 * unit, bold=True), ink_of(who), CENTRE)
    line.translate(0, 4.8 * unit)
    if portrait.boxes and not who.conditions:
        paint_track(
            painter, line.adjusted(0, 0, 0, unit / 2), portrait.boxes, round(1.8 * unit), theme.colours()
        )
    else:
        write(painter, line, state_of(who), font_of(3 * unit), theme.colours().muted, CENTRE)


def _paint_blow(painter: QPainter, floor: QRectF, blow: SeenBlow, unit: float, moment: float) -> None:
    cast = [each for each in (blow.attacker, blow.target) if each]
    spots = _spots(floor, cast, facing=True)
    arrived, after = moment >= _IMPACT, max(0.0, (moment - _IMPACT) / (1 - _IMPACT))
    likeness = blow.target.likeness._replace(turned=True)
    if blow.outcome == "fatal" and not arrived:
        likeness = _posed(likeness, "standing")
    if blow.landed:
        shift = sin(after * 4 * pi) * (1 - after) * 2.2 * unit
    else:
        shift = (
            sin(max(0.0, moment - _SWING) / (1 - _SWING) * pi) * (9 if blow.outcome == "missed" else 2) * unit
        )
    place = spots[-1].place(likeness, shift)
    paint_body(painter, Scene(likeness, marks=blow.target.marks, lit=blow.zone if arrived else None), place)
    figure = figure_of(likeness)
    point = place.map(figure.pin(blow.zone or "body"))
    if blow.zone == "head":
        # Beside the face, which stays in view.
        point -= QPointF(abs(place.m11()) * figure.face_radius * 0.9, 0)
    if not blow.landed:
        point = QPointF(place.mapRect(figure.box).left() - shift, point.y())
    if blow.attacker:
        _paint_attack(painter, blow, blow.attacker, spot=spots[0], point=point, unit=unit, moment=moment)
    if arrived and blow.outcome:
        burst = 1 + 0.7 * sin(min(1.0, after * 2) * pi)
        _paint_moving(painter, sign(blow.outcome), point, unit * 0.13 * burst)
    for portrait, spot in zip(cast, spots, strict=True):
        if arrived or portrait is not blow.target:
            _paint_plate(painter, portrait, spot, unit)


def _paint_attack(
    painter: QPainter,
    blow: SeenBlow,
    attacker: Portrait,
    spot: _Spot,
    point: QPointF,
    unit: float,
    moment: float,
) -> None:
    likeness = attacker.likeness._replace(turned=True)
    shoots = any(
        gear.shoots(item) for item in likeness.held if item.zone == "right_arm" and item.state == "held"
    )
    thrown = None if blow.spell or shoots else blow.thrown
    from_afar = blow.spell or shoots or thrown is not None
    lets_fly = _SWING if thrown else _SWING * 0.6
    if thrown:
        kept = [item for item in likeness.held if item.zone != thrown.zone]
        likeness = likeness._replace(held=(*kept, thrown) if moment < lets_fly else tuple(kept))
    if likeness.pose == "standing" and moment < 0.85:
        likeness = _posed(likeness, "winding up" if moment < _SWING and not shoots else "striking")
    figure = figure_of(likeness)
    gap = 0.0 if from_afar else max(0.0, point.x() - spot.place(likeness).mapRect(figure.box).right())
    lunge = min(max(0.0, (moment - _SWING) / (_IMPACT - _SWING)), 1.0, max(0.0, (0.95 - moment) / 0.3))
    place = spot.place(likeness, gap * lunge)
    paint_body(painter, Scene(likeness, marks=attacker.marks), place)
    if from_afar and moment < _IMPACT:
        flight = QLineF(place.map(figure.places["hand"]), point)
        if blow.spell:
            _paint_glow(painter, flight.p1(), 16 * unit * moment)
        flown = (moment - lets_fly) / (_IMPACT - lets_fly)
        if flown < 0:
            return
        missile, scale, degrees = sign("bolt" if blow.spell else "arrow"), unit * 0.12, -flight.angle()
        if thrown:
            missile, scale = gear.in_flight(thrown, likeness.look), abs(place.m22())
            if gear.tumbles(thrown):
                degrees += 360 * flown
        _paint_moving(painter, missile, flight.pointAt(flown), scale, degrees)


def _paint_glow(painter: QPainter, centre: QPointF, radius: float) -> None:
    glow = QRadialGradient(centre, max(1.0, radius))
    glow.setColorAt(0, QColor(255, 236, 170, 230))
    glow.setColorAt(1, QColor(244, 119, 42, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)
    painter.drawEllipse(centre, radius, radius)


def _paint_moving(painter: QPainter, piece: Piece, centre: QPointF, scale: float, degrees: float = 0) -> None:
    """Painted afresh, since its size and angle change with every frame."""
    painter.save()
    painter.translate(centre)
    painter.rotate(degrees)
    painter.scale(scale, scale)
    paint_piece(painter, piece, Lighting("dark" if theme.colours().dark else "light"))
    painter.restore()


def _posed(likeness: Likeness, pose: Pose) -> Likeness:
    return likeness._replace(pose=pose)
