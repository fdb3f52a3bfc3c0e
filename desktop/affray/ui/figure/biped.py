"""Puts a two-legged figure together. All are drawn on one man's frame, then reshaped and posed.

The drawings hold only the left arm and leg, which are on the viewer's right; the others are their mirrors.
"""

from math import acos, atan2, degrees, dist
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QTransform

from affray.engine.present.likeness import Likeness
from affray.engine.present.views import Held
from affray.ui.figure import gear
from affray.ui.figure.drawing import Drawing, Part, Point, Warp, drawing
from affray.ui.figure.pieces import Figure, Piece, oval, placed, shut_eye, turned

# Heights on the frame.
_NECK, _ELBOW, _WRIST, _HIP, _KNEE, _SOLE = 88, 186, 246, 260, 356, 487
_SHOULDER, _GRIP = (60, 108), (95, 271)
_SIDES = {"right": -1, "left": 1}
# Where a limb ends, once part of it is lost.
_CUTS = {("arm", "lost hand"): _WRIST - 6, ("arm", "lost"): _ELBOW + 8, ("leg", "lost"): _KNEE + 30}


class Build(NamedTuple):
    """Each is a multiple of the frame's, except `stoop`, which sinks the head between the shoulders."""

    torso: float
    legs: float
    shoulders: float
    belly: float
    limbs: float
    arms: float
    head: float
    stoop: float

    def height(self, y: float) -> float:
        if y <= _HIP:
            return _NECK + (y - _NECK) * self.torso
        return self.height(_HIP) + (y - _HIP) * self.legs

    def trunk(self, x: float, y: float) -> Point:
        width = self.shoulders + (self.belly - self.shoulders) * _ramp(y, 125, 205)
        return x * (width + (self.hips - width) * _ramp(y, 235, 290)), self.height(y)

    @property
    def hips(self) -> float:
        return (self.belly + self.limbs) / 2

    def leg(self, x: float, y: float) -> Point:
        # A robe's two halves meet in the middle, however thin the legs.
        across = x * self.hips if x < 14 else 30 * self.hips + (x - 30) * self.limbs
        return across, self.height(y)

    def arm(self, x: float, y: float) -> Point:
        drop = y - _SHOULDER[1]
        axis = 50 * self.shoulders + 8 * self.limbs + drop * 0.215 * self.arms
        long = self.arms if y < _WRIST else self.limbs
        down = (min(y, _WRIST) - _SHOULDER[1]) * self.arms + max(0, y - _WRIST) * long
        return axis + (x - _SHOULDER[0] - drop * 0.215) * self.limbs, self.height(_SHOULDER[1]) + down


class Stance(NamedTuple):
    """Degrees outwards at the shoulder and elbow, or the hip and knee."""

    right_arm: Point = (3, 4)
    left_arm: Point = (3, 4)
    right_leg: Point = (0, 0)
    left_leg: Point = (0, 0)
    head: float = 0
    # Of the whole figure, and how much the ground's perspective then flattens it.
    lean: float = 0
    flat: float = 1
    weapon: float = 15


_STANCES = {
    "standing": Stance(),
    "stunned": Stance((14, -22), (22, 16), (-2, 12), (10, -16), head=-20, lean=-8, weapon=150),
    "held": Stance((-10, -26), (-10, -26), (-3, 0), (-3, 0), head=9, weapon=160),
    "prone": Stance((34, -50), (4, 16), (-13, -4), (8, -36), head=-30, lean=73, flat=0.92, weapon=-166),
    "helpless": Stance((0, -24), (-4, -30), (-6, -4), (10, -18), head=10, lean=90, flat=0.85),
    "dead": Stance((0, -10), (34, 30), (3, 0), (10, -8), head=18, lean=90, flat=0.66),
    "winding up": Stance((120, 50), (18, -10), (12, -6), (8, -8), lean=5, weapon=40),
    "striking": Stance((-44, -56), (-6, -12), (8, -4), (28, -24), lean=-9, weapon=-84),
}
_ASTRIDE = {"right_leg": (74, -62), "left_leg": (12, -18)}


def biped(likeness: Likeness, own: Drawing, *, riding: bool = False) -> Figure:
    return _Assembly(likeness, own, riding).figure()


def biped_head(likeness: Likeness, own: Drawing) -> Figure:
    return _Assembly(likeness, own, riding=False).bust()


class _Assembly:
    def __init__(self, likeness: Likeness, own: Drawing, riding: bool) -> None:
        self.likeness, self.look, self.own, self.riding = likeness, likeness.look, own, riding
        self.build = build = Build(*map(float, own.settings["build"].split()))
        self.stance = _STANCES[likeness.pose]
        if riding:
            self.stance = self.stance._replace(lean=0, flat=1, **_ASTRIDE)  # type: ignore[arg-type]
        self.materials = dict(likeness.zones)
        self.ground = build.height(_SOLE)
        self.gear_scale = (self.ground / _SOLE) ** 0.7
        # Arms hang clear of a belly that is wider than the shoulders.
        self.spread = max(0.0, build.belly - build.shoulders) * 26
        down = likeness.pose in ("helpless", "dead")
        self.held = [item for item in likeness.held if item.state != "dropped" and not down]
        self.dropped = [item for item in likeness.held if item not in self.held]
        upright = likeness.pose in ("standing", "winding up", "striking")
        both = upright and len(self.held) == 1 and self.held[0].two_handed and not self._maimed()
        self.in_both_hands = self.held[0] if both else None

    def figure(self) -> Figure:
        build, stance = self.build, self.stance
        hands = self._two_hands(self.in_both_hands) if self.in_both_hands else {}
        arms = {side: self._arm(side, hands.get(side)) for side in _SIDES}
        grips = {side: QPointF(*arms[side](*_GRIP)) for side in _SIDES}
        head = self._head_warp()
        weapons, shields = self._gear(grips)
        arm_pieces = [self._limb(side, "arm", arms[side], (68, 160)) for side in reversed(_SIDES)]
        pieces = [
            *self._behind(),
            *(self._limb(side, "leg", self._leg(side), (33, 322)) for side in _SIDES),
            self._piece("body", self._part("body"), build.trunk, (26, 130)),
            *arm_pieces,
            self._head(head),
            *weapons,
            *self._fists(grips, weapons),
            *shields,
        ]
        if self.likeness.pose == "held":
            pieces.append(self._bonds())
        places = {
            "face": QPointF(*head(0, 40)),
            "seat": QPointF(0, build.height(_HIP)),
            "hand": grips["right"],
        }
        crown = min(shape.path.boundingRect().top() for shape in self.own.parts["head"].shapes())
        metre = (self.ground - (80 + build.stoop + (crown - 80) * build.head)) / self.look.size
        figure = Figure(pieces, places, 46 * build.head, metre)
        if self.riding:
            return figure
        figure = figure.moved(QTransform().scale(1, stance.flat).rotate(-stance.lean))
        figure = figure.grounded(sunk=26 if stance.flat < 1 else 0)
        figure.pieces += gear.dropped(self.dropped, self.look, figure.box, self.gear_scale)
        return figure

    def bust(self) -> Figure:
        head = self._head_warp()
        pieces = [self._piece("body", self._part("body"), self.build.trunk, (0, 0)), self._head(head)]
        return Figure(pieces, {"face": QPointF(*head(0, 42))}, 43 * self.build.head, 1)

    def _fists(self, grips: dict[str, QPointF], weapons: list[Piece]) -> list[Piece]:
        """The fingers close over the hilt."""
        armed = {item.zone for item in self.held if not gear.is_shield(item)}
        fists = []
        for side, grip in grips.items():
            if weapons and (self.in_both_hands or f"{side}_arm" in armed):
                material, size = self.materials.get(f"{side}_arm", "none"), self.build.limbs**0.8
                place = QTransform().translate(grip.x(), grip.y()).scale(_SIDES[side] * size, size)
                shapes = placed(drawing("armour").parts["fist"].shapes(material), place)
                fists.append(Piece(f"{side}_hand", self.look, shapes, material))
        return fists

    def _maimed(self) -> bool:
        return any(
            "arm" in zone and kind not in ("bleeding", "dented") for zone, kind in self.likeness.injuries
        )

    def _part(self, kind: str, name: str = "") -> Part:
        if self.materials.get(name or kind, "none") != "none":
            return drawing("armour").parts[kind]
        outfit = drawing(f"outfits/{self.own.settings['wears']}")
        return self.own.parts.get(name) or self.own.parts.get(kind) or outfit.parts[kind]

    def _piece(self, name: str, part: Part, warp: Warp, pin: Point) -> Piece:
        material = self.materials.get(name, "none")
        return Piece(name, self.look, part.shapes(material, warp), material, QPointF(*warp(*pin)))

    def _limb(self, side: str, kind: str, warp: Warp, pin: Point) -> Piece:
        name = f"{side}_{kind}"
        cuts = [
            _CUTS[kind, hurt]
            for zone, hurt in self.likeness.injuries
            if zone == name and (kind, hurt) in _CUTS
        ]
        if not cuts:
            return self._piece(name, self._part(kind, name), warp, pin)
        cut = min(cuts)
        middle = 36 if kind == "leg" else _SHOULDER[0] + (cut - _SHOULDER[1]) * 0.215

        def shortened(x: float, y: float) -> Point:
            return warp(x, y) if y < cut else warp(min(max(x, middle - 10), middle + 10), cut)

        piece = self._piece(name, self._part(kind, name), shortened, pin)
        end, wide = QPointF(*warp(middle, cut)), (19 if kind == "leg" else 14) * self.build.limbs
        piece.shapes += [oval("linen", end, wide, 11), oval("gore", end + QPointF(0, 5), wide * 0.55, 5)]
        return piece

    def _leg(self, side: str) -> Warp:
        angles: Point = getattr(self.stance, f"{side}_leg")
        return _jointed(self.build.leg, (28, _HIP), (34, _KNEE), angles, _SIDES[side])

    def _arm(self, side: str, hand: Point | None) -> Warp:
        shoulder, elbow = getattr(self.stance, f"{side}_arm")
        angles = (shoulder + self.spread, elbow)
        if hand:
            holds_bow = side == "left" and any(item.drawing == "bow" for item in self.held)
            angles = self._reach((hand[0] * _SIDES[side], hand[1]), elbow_down=holds_bow)
        elif (f"{side}_arm", "useless") in self.likeness.injuries and not self.stance.lean:
            angles = (self.spread - 6, -8)
        return _jointed(self.build.arm, _SHOULDER, (77, _ELBOW), angles, _SIDES[side])

    def _reach(self, target: Point, *, elbow_down: bool) -> Point:
        """The angles that bring the hand there, with the elbow outwards or else down."""
        shoulder, elbow, grip = (self.build.arm(*point) for point in (_SHOULDER, (77, _ELBOW), _GRIP))
        upper, lower = dist(shoulder, elbow), dist(elbow, grip)
        span = min(max(dist(shoulder, target), abs(upper - lower) + 1), upper + lower - 0.1)
        opening = degrees(acos((upper**2 + span**2 - lower**2) / (2 * upper * span)))
        lift = _bearing(shoulder, target) + (-opening if elbow_down else opening) - _bearing(shoulder, elbow)
        bend = _bearing(turned(elbow, shoulder, lift), target) - _bearing(elbow, grip) - lift
        return lift, bend

    def _two_hands(self, item: Held) -> dict[str, Point]:
        apart = gear.hands_apart(item) * self.gear_scale
        shoulder = self.build.arm(*_SHOULDER)
        length = dist(shoulder, self.build.arm(*_GRIP))
        raised = self.likeness.pose != "standing"
        drawn = item.drawing == "bow"
        across = shoulder[0] * (1.5 if drawn else 0.7 if gear.shoots(item) or raised else 0)
        middle = (across, shoulder[1] + length * (0.3 if drawn else 0.45 if raised else 0.68))
        tilt = self._two_handed_tilt(item)
        return {
            side: turned((middle[0], middle[1] - sign * apart / 2), middle, -tilt)
            for side, sign in _SIDES.items()
        }

    def _two_handed_tilt(self, item: Held) -> float:
        if self.likeness.pose == "standing":
            return {"bow": 84, "crossbow": 68}.get(item.drawing, 42)
        return 88 if self.likeness.pose == "striking" or gear.shoots(item) else 6

    def _gear(self, grips: dict[str, QPointF]) -> tuple[list[Piece], list[Piece]]:
        if item := self.in_both_hands:
            tilt = self._two_handed_tilt(item)
            return [gear.in_both_hands(item, self.look, grips, tilt, self.gear_scale)], []
        weapons: list[Piece] = []
        shields: list[Piece] = []
        for item in self.held:
            side = item.zone.removesuffix("_arm")
            tilt = self.stance.weapon if side == "right" else 15
            floor = self.ground if self.likeness.pose == "standing" and not self.riding else None
            piece = gear.in_hand(
                item,
                self.look,
                grip=grips[side],
                outwards=_SIDES[side],
                tilt=tilt,
                scale=self.gear_scale,
                floor=floor,
            )
            (shields if gear.is_shield(item) else weapons).append(piece)
        return weapons, shields

    def _head_warp(self) -> Warp:
        build, tilt, facing = self.build, self.stance.head, self.likeness.turned

        def warp(x: float, y: float) -> Point:
            if facing and abs(x) < 24:
                x += 6.5 * (1 - (x / 24) ** 2) * (1 - _ramp(y, 70, 90))
            neck = (0, 82 + build.stoop)
            return turned((x * build.head, neck[1] + (y - 82) * build.head), neck, tilt)

        return warp

    def _head(self, warp: Warp) -> Piece:
        material, armour = self.materials.get("head", "none"), drawing("armour").parts
        head = self.own.parts["head"]
        shapes = armour["collar"].shapes(material, warp)
        if self.look.horns:
            shapes += drawing("extras").parts["horns"].shapes(warp=warp)
        shapes += head.shapes(material, warp)
        if self.likeness.pose in ("helpless", "dead"):
            for eye in head.places.values():
                centre = QPointF(*warp(eye.x, eye.y))
                shapes += shut_eye(centre, 6.4 * self.build.head, dead=self.likeness.pose == "dead")
        shapes += armour["helmet"].shapes(material, warp)
        return Piece("head", self.look, shapes, material, QPointF(*warp(-8, 17)))

    def _behind(self) -> list[Piece]:
        pieces, extras, build = [], drawing("extras").parts, self.build
        if self.look.wings:
            wing = extras[f"{self.own.settings['wings']}_wing"]
            for side, sign in _SIDES.items():
                place = QTransform().translate(sign * 26, build.height(150)).scale(sign * 0.82, 1.05)
                pieces.append(
                    Piece(f"{side}_wing", self.look, wing.shapes(), pin=QPointF(*wing.places["pin"][:2]))
                )
                pieces[-1] = pieces[-1].moved(place)
        if self.look.tail:
            place = QTransform().translate(14, build.height(_HIP + 30)).scale(0.9, 1.1)
            pieces.append(Piece("tail", self.look, placed(extras["tail"].shapes(), place)))
        if "behind" in self.own.parts and not self.riding:
            pieces.append(Piece("back", self.look, self.own.parts["behind"].shapes(warp=build.trunk)))
        return pieces

    def _bonds(self) -> Piece:
        wide = self.build.arm(78, 150)[0]
        return gear.ropes(self.look, QPointF(0, self.build.height(170)), wide, across=True)


def _jointed(shape: Warp, root: Point, joint: Point, angles: Point, sign: int) -> Warp:
    root_at, joint_at = shape(*root), shape(*joint)

    def warp(x: float, y: float) -> Point:
        bent = turned(shape(x, y), joint_at, angles[1] * _ramp(y, joint[1] - 14, joint[1] + 14))
        across, down = turned(bent, root_at, angles[0])
        return across * sign, down

    return warp


def _ramp(value: float, low: float, high: float) -> float:
    return 0.0 if value <= low else 1.0 if value >= high else (value - low) / (high - low)


def _bearing(start: Point, end: Point) -> float:
    return degrees(atan2(end[0] - start[0], end[1] - start[1]))
