from typing import get_args

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from affray.engine.present.likeness import Likeness
from affray.engine.present.looks import dressed, looks
from affray.engine.present.views import GearDrawing, Held, Sheet, Zone
from affray.engine.state.body import chart_of
from affray.engine.state.profile import Appearance
from affray.ui.figure.drawing import has_drawing
from affray.ui.figure.layout import lay_out
from affray.ui.figure.painter import paint_figure
from affray.ui.figure.scene import Scene
from affray.ui.figure.view import FigureView

POSES = ("standing", "stunned", "held", "prone", "helpless", "dead")
ARMED = (
    Held("right_arm", "blade", "", drawing="sword"),
    Held("left_arm", "shield", "", drawing="wooden shield"),
)


def shape_of(look):
    drawing = look.key if has_drawing(f"looks/{look.key}") else look.id
    return drawing, look.body, look.wings, look.horns, look.tail


# Looks that differ only in colour and height are one figure.
SHAPES = {look.key: look for look in {shape_of(look): look for look in reversed(looks().values())}.values()}
for key in ("human", "wolf", "spider", "serpent"):
    SHAPES[f"{key} with all added"] = dressed(looks()[key], Appearance(wings=True, horns=True, tail=True))


def scene(look="human", detailed=False, lit=None, outcome="", **state):
    look = looks()[look] if isinstance(look, str) else look
    zones = chart_of(look.body, detailed).zones
    likeness = Likeness(look, tuple((zone, "none") for zone in zones), **state)
    return Scene(likeness, Sheet((), tuple(Zone(zone, zone) for zone in zones)), lit=lit, outcome=outcome)


def all_differ(scenes):
    pictures = []
    for shown in scenes:
        image = QImage(120, 160, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            paint_figure(painter, image.rect(), shown)
        # In grey, so that nothing passes by its hue.
        pictures.append(bytes(image.convertToFormat(QImage.Format.Format_Grayscale8).constBits()))
    return len(set(pictures)) == len(pictures) > 1


@pytest.fixture
def clicked(qtbot):
    view = FigureView()
    qtbot.addWidget(view)
    view.resize(470, 420)

    def click_each_zone(shown):
        chosen = []
        view.zone_chosen.connect(chosen.append)
        view.show_scene(shown)
        layout = lay_out(QRectF(view.rect()), shown)
        assert not layout.cards
        for zone in shown.sheet.zones:
            qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=layout.pin(zone.id).toPoint())
        view.zone_chosen.disconnect()
        return chosen

    return click_each_zone


@pytest.mark.parametrize("name", SHAPES)
def test_every_location_of_every_look_can_be_clicked_in_every_pose(clicked, name):
    look = SHAPES[name]
    for pose in POSES:
        assert clicked(scene(look, True, pose=pose, held=ARMED)) == list(chart_of(look.body, True).zones), (
            pose
        )
    if look.body != "biped":
        assert clicked(scene(look)) == list(chart_of(look.body).zones)


@pytest.mark.parametrize(
    ("rider", "mount"), [("human", "horse"), ("goblin", "giant wolf"), ("elf", "dragon")]
)
def test_a_rider_and_its_mount_can_each_be_clicked_all_over(clicked, rider, mount):
    riding = scene(rider, held=ARMED, mount=scene(mount).likeness)
    ridden = scene(mount, rider=scene(rider).likeness)
    for shown in (riding, ridden):
        assert clicked(shown) == [zone.id for zone in shown.sheet.zones]
    assert all_differ([riding, scene(rider, held=ARMED)])


def test_every_weapon_has_a_drawing_of_its_own_and_two_hands_show(qapp):
    names = [name for name in get_args(GearDrawing) if name not in ("", "nothing")]
    held = [Held("right_arm", "blade", "", drawing=name) for name in names]
    assert all_differ(scene(held=(item,)) for item in (*held, held[0]._replace(two_handed=True)))


@pytest.mark.parametrize("look", ["human", "wolf"])
def test_every_state_injury_and_ending_of_a_blow_looks_different(qapp, look):
    injuries = ("bleeding", "useless", "lost", "dented")
    assert all_differ(
        [
            *(scene(look, pose=pose) for pose in POSES),
            *(scene(look, injuries=frozenset({("left_arm", injury)})) for injury in injuries),
            *(scene(look, outcome=outcome) for outcome in ("missed", "parried")),
            *(scene(look, lit="body", outcome=harm) for harm in ("soaked", "wounding", "critical", "fatal")),
            scene(look, burning=True),
            scene(look, warded=True),
        ]
    )


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_is_painted_standing_and_dead(qapp, shape):
    assert all_differ([scene(SHAPES[shape], held=ARMED, pose=pose) for pose in ("standing", "dead")])
