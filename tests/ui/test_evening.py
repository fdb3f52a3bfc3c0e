"""A whole evening at the table, with every key counted."""

from PySide6.QtWidgets import QApplication

from affray.engine.script.format import Script
from affray.engine.script.player import prepare
from affray.storage.parties import Parties
from affray.systems import system_for
from tests.ui.cast import KLAUS, THARIEL

PASTED = """Orc boss
WS BS S T Ag Int WP Fel
45 35 42 45 25 25 30 20
A W SB TB M Mag IP FP
1 15 4 4 4 0 0 0
Weapons: Hand weapon
Lair: the old mill
"""
WFRP = system_for("wfrp2e")


def keep_a_party(gm):
    """Done once, and not counted. Anke's player keeps her sheet."""
    odo = {"name": "Odo", "side": "party", "ws": 45, "s": 40, "fate": 1, "weapons": ["Hand weapon"]}
    anke = {"name": "Anke", "side": "party", "on_paper": True}
    script = Script.read({"system": "wfrp2e", "combatants": [KLAUS, THARIEL, odo, anke]})
    gm.controller.open(prepare(WFRP, script))
    gm.keys("F8 Enter")
    assert [len(party.members) for party in Parties(WFRP).all] == [4]


def prepare_fight(gm, title):
    gm.window.files.new("wfrp2e")
    gm.keys("Ctrl+Shift+P Ctrl+Comma Ctrl+A")
    gm.type(title)
    gm.keys("Enter")


def test_an_evening(launch):
    gm = launch()
    keep_a_party(gm)
    prepare_fight(gm, "Tomorrow")
    gm.keys("2 Space orc Enter")
    prepare_fight(gm, "Tonight")

    # Paste the foes
    QApplication.clipboard().setText(PASTED)
    assert gm.keys("Ctrl+V Enter") == 2
    assert "the old mill" in gm["Orc boss"].profile.notes

    # Five goblins
    assert gm.keys("5 Space gob Enter") == 6
    assert gm.left("Goblin 5") == 8

    # A reserve
    gm.keys("2 Space wolf Enter")
    assert gm.keys("Ctrl+R 3 Enter") == 3
    assert gm.entry("Wolf 2").status == "round 3"
    gm.keys("Ctrl+N clanrat Enter Ctrl+R 0 Enter")

    # Sit down
    gm.window.close()
    gm = launch()
    gm.settle()
    assert (gm.fight.title, len(gm.fight.fighters)) == ("Tonight", 13)
    assert gm.scrolling == []
    letter = gm.letter

    # Initiative, in the order that it is called out
    gm.click_row("Orc boss")
    gm.keys("Ctrl+U")
    gm.app_rolls(1, 2)
    called = {"Odo": 50, "Klaus": 60, "Anke": 45, "Thariel": 55}
    assert gm.keys("I " + " ".join(f"{letter(name)} {total}" for name, total in called.items())) == 1 + 3 * 4
    assert [fighter.name for fighter in gm.fight.present()][:5] == [
        "Klaus",
        "Thariel",
        "Odo",
        "Anke",
        "Goblin 1",
    ]
    assert {gm[f"Goblin {n}"].initiative for n in range(1, 6)} == {27}

    # "37, and an 8", at a new target
    gm.app_rolls(99)
    assert gm.keys(f"T {letter('Goblin 1')} 37 8 Enter") == 4 + 2
    assert (gm.lit, gm.result) == ("body", ("37 → 73 Body", "8 + 3 SB − 3 TB − 1 AP = 7, Wounds 8 → 1"))

    # Wrong goblin
    assert gm.keys("Ctrl+Down") == 1
    assert (gm.left("Goblin 1"), gm.left("Goblin 2")) == (8, 1)

    # An aim, and a player misses
    gm.keys(f"Space T {letter('Goblin 3')}")
    assert gm.keys("A") == 1
    assert gm.chip("+10 aim").key.lit
    assert gm.keys("N") == 1
    assert "aiming" not in gm.badges("Thariel")
    assert gm["Thariel"].kit[0].spent == 1

    # A charge, and "Fortune point!" just after the miss was logged
    gm.keys(f"Space T {letter('Orc boss')}")
    assert gm.keys("C 99") == 1 + 2
    assert "Odo misses" in gm.log
    assert gm.keys("F 37") == 1 + 2

    # A 10 on damage
    gm.keys("0 Enter")
    assert gm.keys("50 2 Enter") == 4
    assert "Odo misses" not in gm.log
    assert (gm.left("Orc boss"), gm["Odo"].fortune) == (15 - (10 + 2 + 4 - 4), 0)

    # "11 to the arm", from the player who keeps her sheet
    gm.keys(f"Space T {letter('Goblin 4')}")
    gm.app_rolls(99)
    assert gm.click_zone("left_arm") + gm.keys("=11 Enter") == 5
    assert (gm.left("Goblin 4"), gm.lit) == (0, "left_arm")

    # A foe attacks a player: a miss, and then a hit
    gm.keys(f"Space T {letter('Klaus')}")
    gm.app_rolls(90)
    assert gm.keys("Enter") == 1
    assert "Goblin 1 misses Klaus" in gm.log
    gm.keys("Space")
    gm.app_rolls(6, 5)
    assert gm.keys("Enter 80") == 3
    assert gm.left("Klaus") == 7

    # An illegal action: a second attack
    gm.keys("Enter")
    assert "Only one attack action a round" in gm.notice
    gm.app_rolls(90)
    assert gm.keys("Ctrl+Enter") == 1
    assert "The GM overrules" in gm.log

    # An unplanned foe: a name, WS, Toughness and Wounds
    gm.app_rolls(1)
    assert gm.keys("Ctrl+N innkeeper Enter 35 Tab 40 Tab 11 Enter") <= 20
    assert gm["innkeeper"].profile.weapons[0].name == "Hand weapon"
    assert (gm["innkeeper"].profile.ws, gm.left("innkeeper"), gm.acting) == (35, 11, "Goblin 2")

    # Reinforcements
    gm.keys("Esc")
    assert gm.click_row("Skaven clanrat") + gm.keys("Ctrl+B") == 2
    assert (gm["Skaven clanrat"].status, gm.acting) == ("fighting", "Goblin 2")

    # A fire: damage to several at once
    assert gm.keys(f"H 4 {letter('Goblin 1')} {letter('Goblin 3')} Enter") == 3 + 2
    assert (gm.left("Goblin 1"), gm.left("Goblin 3")) == (4, 4)

    # A slip three turns ago
    assert gm.keys(f"F2 {letter('Odo')} 1 Enter") == 4
    assert (gm.left("Odo"), gm.left("Klaus")) == (1, 7)
    assert "sets Odo's Wounds: 10 → 1" in gm.log

    # All out, and past 0 Wounds: a player is offered a Fate Point
    gm.keys(f"Space T {letter('Odo')}")
    assert gm.keys("O 06 9 Enter") == 1 + 4
    assert gm.asked == "Critical, Goblin 3"
    assert gm.keys("05 Y") == 3
    assert (gm["Odo"].status, gm["Odo"].fate) == ("out", 0)

    # Past 0 Wounds: the effect is pinned to the limb
    gm.keys(f"Ctrl+T {letter('Klaus')} T {letter('Goblin 4')} 12 Ctrl+Enter 3 Enter")
    assert gm.keys("91") <= 3
    assert [(e.name, e.zone) for e in gm.window.figure.scene.effects] == [("Arm unusable", "right_arm")]

    # Flat battery
    gm.wait_until_saved()
    gm = launch()
    assert (gm.acting, gm.left("Klaus")) == ("Goblin 3", 7)

    # The rest run
    assert gm.keys("Ctrl+A Ctrl+F") <= 3
    assert (gm.entry("Goblin 5").status, gm.entry("Orc boss").status) == ("fled, round 1",) * 2

    # Aftermath
    assert gm.keys("F8") == 1
    assert "Klaus" in gm.focus.window().recap.toPlainText()
    gm.keys("Enter")

    # The next fight
    assert gm.keys("Ctrl+O Down Enter") == 3
    assert (gm.fight.title, gm.left("Klaus"), gm.left("Odo"), gm["Odo"].fate) == ("Tomorrow", 7, 0, 0)
    assert (gm["Klaus"].initiative, gm["Klaus"].effects, len(gm.fight.fighters)) == (None, (), 6)

    # Scarterra night
    gm.window.files.open_example("scarterra")
    gm.app_rolls(*[2] * 60)
    gm.keys(f"I 20 19 18 17 T {gm.letter('Bandit')}")
    assert gm.keys("3 Enter") == 2
    assert gm.keys("2 Enter") == 2
    assert gm["Bandit"].lethal == 2
