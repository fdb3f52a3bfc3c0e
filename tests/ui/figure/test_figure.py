from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPdfWriter

from affray.engine.present.likeness import Likeness
from affray.engine.present.looks import looks
from affray.engine.present.views import Box, Held, Sheet, Zone
from affray.engine.state.body import ZONES
from affray.engine.state.effects import Effect
from affray.ui.figure.assembly import figure_of
from affray.ui.figure.cards import CardLine, fitted
from affray.ui.figure.layout import lay_out
from affray.ui.figure.painter import paint_figure
from affray.ui.figure.scene import Scene
from affray.ui.figure.view import FigureView

FIGURES = ("human", "wolf")


def scene(figure="human", material="none", held=(), **rest):
    zones = tuple(
        Zone(z, z.replace("_", " ").capitalize(), "16–35", "AP 1", material, "soaks 4") for z in ZONES
    )
    likeness = Likeness(looks()[figure], tuple((zone, material) for zone in ZONES), held)
    return Scene(likeness, Sheet((), zones, held), **rest)


def picture(shown, size=(500, 480), **options):
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        paint_figure(painter, image.rect(), shown, **options)
    return image


def all_differ(scenes):
    return all(one != other for one, other in combinations([picture(shown) for shown in scenes], 2))


@pytest.fixture
def view(qtbot):
    made = FigureView()
    qtbot.addWidget(made)
    made.resize(500, 480)
    made.show_scene(scene())
    made.show()
    made.chosen = []
    made.zone_chosen.connect(made.chosen.append)
    return made


@pytest.mark.parametrize("figure", FIGURES)
def test_a_figure_has_the_six_zones(figure):
    assert {piece.zone for piece in figure_of(scene(figure).likeness).pieces} == set(ZONES)


def test_the_human_faces_the_viewer_so_its_right_arm_is_on_the_left():
    figure = figure_of(scene().likeness)
    assert figure.pin("right_arm").x() < 0 < figure.pin("left_arm").x()


@pytest.mark.parametrize("figure", FIGURES)
def test_a_click_on_a_limb_or_its_card_chooses_the_zone(qtbot, view, figure):
    view.show_scene(scene(figure, "plate"))
    layout = lay_out(QRectF(view.rect()), view.scene)
    for zone in ZONES:
        for point in (layout.pin(zone), layout.cards[zone].box.center()):
            qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=point.toPoint())
    qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=QPoint(2, 478))
    assert view.chosen == [zone for zone in ZONES for _ in range(2)]


def test_tab_reaches_each_zone_and_space_or_enter_chooses_it(qtbot, view):
    view.buttons["head"].setFocus()
    for key in (Qt.Key.Key_Space, Qt.Key.Key_Return) * 3:
        qtbot.keyClick(view.focusWidget(), key)
        qtbot.keyClick(view.focusWidget(), Qt.Key.Key_Tab)
    assert view.chosen == list(ZONES)


def test_a_screen_reader_hears_all_that_a_zone_shows(view):
    effects = (Effect("Numb", zone="left_arm"), Effect("Limping", zone="left_leg"))
    view.show_scene(scene(marks={"left_arm": 5}, effects=effects, lit="left_arm", chances={"left_arm": 0.2}))
    arm = view.buttons["left_arm"]
    assert arm.accessibleName() == "Left arm"
    assert arm.accessibleDescription().splitlines() == [
        *("Rolls 16–35", "AP 1", "5 damage", "Numb", "soaks 4", "20% to be hit here", "Just hit")
    ]


def test_with_no_scene_there_is_nothing_to_choose(qtbot, view):
    view.show_scene(None)
    qtbot.mouseClick(view, Qt.MouseButton.LeftButton)
    assert view.chosen == []
    assert not any(button.isVisible() for button in view.buttons.values())


@pytest.mark.parametrize("figure", FIGURES)
@pytest.mark.parametrize("size", [(330, 240), (380, 400), (800, 850), (900, 320)])
def test_crowded_cards_stay_inside_and_apart(qapp, figure, size):
    effects = tuple(Effect(f"A long and grievous hurt {n}", zone=zone) for zone in ZONES for n in range(30))
    rect = QRectF(0, 0, *size)
    layout = lay_out(rect, scene(figure, effects=effects, boxes=(Box("Hurt", "−1"),) * 10))
    boxes = [card.box for card in layout.cards.values()]
    assert len(boxes) == 6
    assert all(rect.contains(box) for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    assert not any(box.intersects(layout.place.mapRect(layout.figure.box)) for box in boxes)
    assert layout.cards["head"].rows[-1].text.endswith("more")


@pytest.mark.parametrize("figure", FIGURES)
def test_each_material_and_each_state_of_a_zone_looks_different(qapp, figure):
    states = ({"lit": "head"}, {"chosen": "head"}, {"marks": {"head": 1}}, {"marks": {"head": 9}})
    armoured = [scene(figure, material) for material in ("none", "leather", "mail", "plate")]
    assert all_differ(armoured + [scene(figure, **state) for state in states])


def test_each_thing_held_looks_different_in_each_state(qapp):
    shapes = ("sword", "axe", "spear", "bow", "metal shield")
    states = ("held", "dropped", "damaged", "broken")
    assert all_differ(
        scene(held=(Held("left_arm", "blade", "", state, shape),)) for shape in shapes for state in states
    )


def test_each_mark_of_the_health_track_looks_different(qapp):
    assert all_differ(scene(boxes=(Box("Hurt", "−1", mark),)) for mark in ("", "/", "X", "*"))


def test_a_printed_figure_has_no_colour(qapp):
    shown = scene(
        material="mail",
        held=(Held("left_arm", "shield", "Shield", drawing="metal shield"),),
        marks={"body": 4},
    )
    image = picture(shown, (120, 200), printed=True)
    assert image.allGray()
    assert image != picture(scene(), (120, 200), printed=True)


def test_a_pdf_gets_the_figure_as_lines_and_not_as_a_picture(qapp, tmp_path):
    writer = QPdfWriter(str(tmp_path / "figure.pdf"))
    with QPainter(writer) as painter:
        paint_figure(painter, QRectF(0, 0, 1500, 3000), scene(material="plate"), printed=True)
    content = (tmp_path / "figure.pdf").read_bytes()
    assert len(content) > 5000
    assert b"/Subtype /Image" not in content


def test_a_card_with_room_for_two_lines_still_says_something(qapp):
    rows = (CardLine("Torso"), CardLine("Armour 3"), CardLine("1 damage"))
    assert [line.text for line in fitted(rows, 200, 10, 12)] == ["Torso", "Armour 3, 1 more"]
