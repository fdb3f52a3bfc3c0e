import pytest

from affray.engine.errors import AffrayError
from affray.exchange.importing.reader import read
from tests.exchange.blocks import (
    MAIN,
    MAIN_VALUES,
    OTHER,
    OTHER_ROWS,
    POACHER,
    ROWS,
    SECOND,
    SECOND_VALUES,
    numbers,
    only,
)

TABLE = [row.split() for row in (MAIN, MAIN_VALUES, SECOND, SECOND_VALUES)]
PAIRS = list(zip(TABLE[0] + TABLE[2], TABLE[1] + TABLE[3], strict=True))
LONG = [
    "Weapon Skill",
    "Ballistic Skill",
    "Strength",
    "Toughness",
    "Agility",
    "Intelligence",
    "Will Power",
    "Fellowship",
    "Attacks",
    "Wounds",
    "Strength Bonus",
    "Toughness Bonus",
    "Movement",
    "Magic",
    "Insanity Points",
    "Fate Points",
]
LONG_PAIRS = [(name, value) for name, (_, value) in zip(LONG, PAIRS, strict=True)]


def table(start, between, end, rows=TABLE):
    return "".join(f"{start}{between.join(row)}{end}" for row in rows)


def pairs(form, between, listed=PAIRS):
    return between.join(form.format(*pair) for pair in listed)


LAYOUTS = {
    "book rows": ROWS,
    "headings and percent": f"Main Profile\n{MAIN}\n{MAIN_VALUES.replace(' ', '% ')}%\n\nSecondary Profile\n"
    f"{SECOND}\n{SECOND_VALUES}",
    "one value a line": ROWS.replace(" ", "\n"),
    "blank lines between values": ROWS.replace(" ", "\n").replace("\n", "\n\n"),
    "label, then its value, a line each": pairs("{}\n{}", "\n"),
    "one line": ROWS.replace("\n", " "),
    "all labels, then all values": f"{MAIN} {SECOND}\n{MAIN_VALUES} {SECOND_VALUES}",
    "both label rows first": f"{MAIN}\n{SECOND}\n{MAIN_VALUES}\n{SECOND_VALUES}",
    "wrapped values": f"{MAIN}\n37 28 41\n36 32 24 29 22\n{SECOND} 2 13\n4 3 5 0 0 0",
    "lower case": ROWS.lower(),
    "upper case": ROWS.upper(),
    "tabs": ROWS.replace(" ", "\t"),
    "tabs lined up by eye": ROWS.replace(" ", "\t").replace("S\t", "S\t\t"),
    "commas": ROWS.replace(" ", ","),
    "slashes": ROWS.replace(" ", "/"),
    "dashes between": table("", " - ", "\n"),
    "dots between": table("", "....", "\n"),
    "underscores between": table("_", "__", "_\n"),
    "no-break spaces": ROWS.replace(" ", "\xa0"),
    "pipes": table("", " | ", "\n"),
    "framed pipes": table("+----+----+\n|", "|", "|\n"),
    "box drawing": table("│ ", " │ ", " │\n├───┼───┤\n"),
    "markdown": table("| **", "** | **", "** |\n|---|---|\n"),
    "markdown with short rules": table(
        "| ", " | ", " |\n", [TABLE[0], ["-"] * 8, *TABLE[1:3], ["-"] * 8, TABLE[3]]
    ),
    "terminal colours": table("\x1b[32m", " ", "\x1b[0m\n"),
    "code fence": f"```\n{ROWS}```",
    "quoted post": table("> ", " ", "\n"),
    "mediawiki": '{| class="wikitable"\n' + table("! ", " !! ", "\n|-\n") + "|}",
    "mediawiki, a cell a line": '{| border="1"\n' + table('| align="center" | ', "\n| ", "\n|-\n") + "|}",
    "wikidot": table("||~ ", " ||~ ", " ||\n"),
    "dokuwiki": table("^ ", " ^ ", " ^\n"),
    "textile": table("|_. ", " |_. ", " |\n"),
    "bbcode": "[table]" + table("[tr][td][b]", "[/b][/td][td][b]", "[/b][/td][/tr]") + "[/table]",
    "html": "<table>" + table('<tr><td width="40">', "</td><td>", "</td></tr>") + "</table>",
    "html source": "<table>\n" + table("<tr>\n  <th>", "</th>\n  <th>", "</th>\n</tr>\n") + "</table>",
    "latex": table("", " & ", " \\\\\n"),
    "pairs": pairs("{} {}", ", "),
    "pairs without spaces": pairs("{}{}", " "),
    "pairs with colons": pairs("{}: {}", "\n"),
    "pairs with equals": pairs("{}={}", "; "),
    "pairs with dashes": pairs("{} - {}", "\n"),
    "pairs with hyphens": pairs("{}-{}", " "),
    "pairs in brackets": pairs("{}({})", " "),
    "pairs in bold": pairs("* **{}:** {}", "\n"),
    "pairs in a table": "| Stat | Value |\n|---|---|\n" + pairs("| {} | {} |", "\n"),
    "pairs in two columns": "\n".join(f"{a}\t{b}\t{c}\t{d}" for a, b, c, d in zip(*TABLE, strict=True)),
    "values first": pairs("{1} {0}", ", "),
    "wiki template": "{{Profile\n" + pairs("| {} = {}", "\n") + "\n}}",
    "long names": pairs("{}: {}", "\n", LONG_PAIRS),
    "long names with dots": pairs("{} ...... {}", "\n", LONG_PAIRS),
    "long and short names": "\n".join(f"{n} ({s}): {v}" for n, (s, v) in zip(LONG, PAIRS, strict=True)),
    "bonuses in brackets": f"{MAIN}\n37 28 41 (4) 36 (3) 32 24 29 22\nCombat\n"
    "Attacks: 2; Movement: 5; Wounds: 13",
    "modified values": f"{MAIN}\n37 (42) 28 41 36 32(22) 24 29* 22\n{SECOND}\n2 13 4 3 5 (4) – – –",
    "advances": f"{MAIN}\nStarting 32 28 31 36 32 24 29 22\nAdvance +5 - +10 - - - - -\n"
    f"Current {MAIN_VALUES}\n{SECOND}\nStarting 1 11 3 3 5 0 0 0\nAdvance +1 +2\nCurrent {SECOND_VALUES}",
    "advances with ticks": f"{MAIN}\nStarting 32 28 31 36 32 24 29 22\nAdvance +5 - +10 - - - - -\n"
    f"Taken x xx\nCurrent {MAIN_VALUES}\n{SECOND}\n{SECOND_VALUES}",
    "headings as row names": f"{MAIN}\nMain {MAIN_VALUES}\n{SECOND}\nSecondary {SECOND_VALUES}",
    "advances in a table": table(
        "|",
        "|",
        "|\n",
        [
            ["", *TABLE[0]],
            ["Starting", "32", "28", "31", "36", "32", "24", "29", "22"],
            ["Advance", "+5", "", "+10", "", "", "", "", ""],
            ["Current", *TABLE[1]],
            ["", *TABLE[2]],
            ["Starting", "1", "11", "3", "3", "5", "0", "0", "0"],
            ["Advance", "+1", "+2", "", "", "", "", "", ""],
            ["Current", *TABLE[3]],
        ],
    ),
    "advances in columns": "Stat Starting Advance Current\n"
    + "\n".join(f"{label} {int(value) - 1} +1 {value}" for label, value in PAIRS if int(value)),
    "advances in columns of a table": "| | Starting | Advance | Current |\n"
    + "\n".join(f"| {label} | {int(value) - 1} | +1 | {value} |" for label, value in PAIRS if int(value)),
    "polish": f"WW US K Odp Zr Int SW Ogd\n{MAIN_VALUES}\nA Żyw S Wt Sz Mag PO PP\n{SECOND_VALUES}",
    "plain polish": f"WW US K Odp Zr Int SW Ogd\n{MAIN_VALUES}\nA Zyw S Wt Sz Mag PO PP\n{SECOND_VALUES}",
    "polish pairs": "WW 37, US 28, K 41, Odp 36, Zr 32, Int 24, SW 29, Ogd 22\nA 2, Żyw 13, S 4, Wt 3, Sz 5",
    "french": f"CC CT F E Ag Int FM Soc\n{MAIN_VALUES}\nA B BF BE M Mag PF PD\n{SECOND_VALUES}",
    "german": f"KG BF ST WI GE IN WK CH\n{MAIN_VALUES}\nA LP SB WB B Mag WP SP\n{SECOND_VALUES}",
    "spanish": f"HA HP F R Ag Int V Em\n{MAIN_VALUES}\nA H BF BR M Mag PL PD\n{SECOND_VALUES}",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_is_read_with_no_doubt(layout):
    creature = only(f"Marsh Poacher\n{LAYOUTS[layout]}\nSkills: Swim, Dodge Blow")
    assert numbers(creature) == POACHER
    assert creature.profile.name == "Marsh Poacher"
    assert creature.profile.skills == {"Swim": 0, "Dodge Blow": 0}
    assert creature.remarks == []


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_can_come_several_times(layout, gap):
    names = ["Marsh Poacher", "2nd Eel Wife", "Reed Cutter 2"]
    creatures = read(gap.join(f"{name}\n{LAYOUTS[layout]}".rstrip() for name in names)).creatures
    assert [(each.profile.name, numbers(each)) for each in creatures] == [(name, POACHER) for name in names]


@pytest.mark.parametrize(
    "text",
    [
        f"{MAIN}\n{MAIN_VALUES}\nAt LeP StB WiB Bew Ma Wa Sch\n{SECOND_VALUES}",
        f"{MAIN}\n{MAIN_VALUES}\n{SECOND_VALUES}",
        f"{MAIN_VALUES}\n{SECOND_VALUES}",
        f"WS BS S WP Fel {MAIN_VALUES} {SECOND} {SECOND_VALUES}",
        f"NH KV Ero Szi Ugy Int Ak Szim\n{MAIN_VALUES}\n{SECOND}\n{SECOND_VALUES}",
    ],
)
def test_eight_values_without_known_labels_are_read_by_position_as_a_guess(text):
    creature = only(f"Marsh Poacher\n{text}")
    assert numbers(creature) == POACHER
    assert "by position" in creature.remarks[0]


@pytest.mark.parametrize(
    "values",
    [
        "37 28 41 36 32 24 29",
        "37 28 41 36 32 24 29 22 114",
        "3728 41 36 32 24 29 22",
        "37 28 4l 36 32 24 29 22",
    ],
)
def test_a_row_that_does_not_fit_its_labels_gives_no_number_without_a_doubt(values):
    creature = only(f"Marsh Poacher\n{MAIN}\n{values}\n{SECOND}\n{SECOND_VALUES}")
    assert creature.profile.wounds == 13
    assert {"ws", "fel"} <= creature.doubts.keys()


def test_a_page_number_among_one_value_a_line_is_doubted():
    creature = only(
        f"Marsh Poacher\n{MAIN} 37 28 41 112 36 32 24 29 22 {SECOND} {SECOND_VALUES}".replace(" ", "\n")
    )
    assert "t" in creature.doubts


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("WS\n37\nBS\n114\n28\nT\n36", "bs"),
        (f"{SECOND}\n2 13 4 3 3 5 – – –", "movement"),
        (f"{SECOND}\n{MAIN_VALUES}", "wounds"),
        ("37 WS, 28 BS, 41 S, 36 T, Ag, 13 W", "ws"),
        (f"{MAIN}\nStarting {MAIN_VALUES}\nChapter 6\nAdvance +5 +5", "ws"),
        (
            "| | WS | BS | S |\n| Starting | 30 | 30 | 30 |\n| Advance | +5 | +5 | |\n| Current | 35 | | |",
            "bs",
        ),
    ],
)
def test_a_number_that_may_be_the_wrong_one_is_doubted(text, key):
    assert key in only(f"Marsh Poacher\n{text}").doubts


def test_two_columns_that_have_run_together_are_two_doubted_creatures():
    rows = zip(ROWS.splitlines(), OTHER_ROWS.splitlines(), strict=True)
    left, right = read("\n".join(f"{one}   {other}" for one, other in rows)).creatures
    assert (numbers(left), numbers(right)) == (POACHER, OTHER)
    assert "ws" in left.doubts and "wounds" in right.doubts


def test_a_torn_second_row_is_a_gap_and_not_a_guess():
    reading = read(
        f"Marsh Poacher\n{MAIN}\n{MAIN_VALUES} Eel Wife Fel\n{MAIN}\n{SECOND} 45 30 33 52 27 FP\n2 13 4"
    )
    assert "wounds" not in reading.creatures[0].stated
    assert reading.warnings


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("— Marsh Poacher Statistics —", "Marsh Poacher"),
        ("## Marsh Poacher\n\nLean, wet and short of temper", "Marsh Poacher"),
        ("== Marsh Poacher ==", "Marsh Poacher"),
        ("[b]Marsh Poacher[/b]", "Marsh Poacher"),
        ("<h2>Marsh Poacher</h2>", "Marsh Poacher"),
        ("114\nChapter IV: The Fens\nMarsh Poacher\nMale Human Hunter", "Marsh Poacher"),
        ("Marsh Poacher\nHe sets his snares by night and sells by day.\n", "Marsh Poacher"),
        ("Name: Marsh Poacher\nRace: Human\nCareer: Hunter", "Marsh Poacher"),
        ("Marsh Poacher\nSkills: Swim", "Marsh Poacher"),
        ("Poacher A", "Poacher A"),
        ("Armour Golem", "Armour Golem"),
        ("Master of Combat", "Master of Combat"),
        ("Marsh Poacher (3)", "Marsh Poacher"),
    ],
)
def test_the_name_is_found_among_the_lines_above(above, name):
    text = f"{above}\n{ROWS}"
    assert only(text).profile.name == name
    assert [c.profile.name for c in read(f"Eel Wife\n{OTHER_ROWS}Weapons: Net\n\n{text}").creatures] == [
        "Eel Wife",
        name,
    ]


def test_each_creature_keeps_its_own_lists_even_on_one_line():
    text = f"Marsh Poacher {ROWS} Skills: Dodge Blow. Eel Wife {OTHER_ROWS} Skills: Row Talents: Luck"
    first, second = read(text.replace("\n", " ")).creatures
    assert (first.profile.name, first.profile.skills) == ("Marsh Poacher", {"Dodge Blow": 0})
    assert (second.profile.name, second.profile.skills, numbers(second)) == ("Eel Wife", {"Row": 0}, OTHER)


def test_named_rows_under_one_header_are_a_creature_each():
    text = (
        f"{MAIN}\nMarsh Poacher {MAIN_VALUES}\nEel Wife 45 30 33 52 27 31 40 18\n"
        f"{SECOND}\nEel Wife 1 17 3 5 3 0 0 0\nMarsh Poacher {SECOND_VALUES}"
    )
    assert [(c.profile.name, numbers(c)) for c in read(text).creatures] == [
        ("Marsh Poacher", POACHER),
        ("Eel Wife", OTHER),
    ]


def test_a_number_in_a_remark_starts_no_creature_and_changes_none():
    text = (
        f"Marsh Poacher\n{ROWS}When he is drunk, WS: 27.\nHe has a 10 in 6 chance.\n\nEel Wife\n{OTHER_ROWS}"
    )
    first, second = read(text).creatures
    assert (numbers(first), numbers(second)) == (POACHER, OTHER)
    assert first.doubts == {"ws": "the text gives both 37 and 27"}
    assert "10 in 6 chance" in first.profile.notes


def test_a_number_that_is_not_stated_is_not_invented():
    creature = only("Rat: WS 25, T 15, W 2d10")
    assert numbers(creature) == {"ws": 25, "t": 15}
    assert "2d10" in creature.doubts["wounds"]
    assert "fel" in creature.gaps


@pytest.mark.parametrize(
    ("written", "wounds"), [("8/12", 12), ("10+2", 12), ("10-12", 10), ("10 (14 in frenzy)", 10)]
)
def test_two_numbers_in_one_place_are_a_marked_guess(written, wounds):
    creature = only(f"Rat: WS 25, W {written}")
    assert creature.profile.wounds == wounds
    assert written in creature.doubts["wounds"]


def test_a_dash_is_nought_and_a_bracket_after_movement_is_flight():
    profile = only(f"Bog Wisp\n{MAIN}\n20 — 11 12 50 – – -\n{SECOND}\n1 6 1 1 2(8) 0 0 0").profile
    assert (profile.bs, profile.fel, profile.movement, profile.flying, profile.mindless) == (0, 0, 2, 8, True)


def test_a_bonus_that_disagrees_is_a_warning():
    reading = read(f"Marsh Poacher\n{ROWS.replace('13 4 3', '13 4 5')}")
    assert reading.warnings == ["Marsh Poacher: T: 36 gives TB 3, which is used, but the text says 5."]


def test_advances_with_no_current_row_are_doubted():
    creature = only(f"Marsh Poacher\n{MAIN}\n{MAIN_VALUES}\n+10 +5 - - - - - -")
    assert creature.profile.ws == 37
    assert "no current row" in creature.doubts["ws"]


@pytest.mark.parametrize(
    ("text", "what"),
    [
        ("M WS BS S T W I A Dex Ld Int Cl WP Fel\n4 33 25 3 3 7 30 1 29 29 29 29 29 29", "1st edition"),
        (
            "M 4, WS 33, BS 25, S 3, T 3, W 7, I 30, A 1, Dex 29, Ld 29, Int 29, Cl 29, WP 29, Fel 29",
            "1st edition",
        ),
        ("Sz WW US S Wt Żw I A Zr CP Int Op SW Ogd\n4 33 25 3 3 7 30 1 29 29 29 29 29 29", "1st edition"),
        ("M WS BS S T W I A Ld\n4 3 3 3 3 1 3 1 7", "Battle"),
        ("M WS BS S T I Ag Dex Int WP Fel W\n4 35 30 35 35 30 30 30 30 30 30 12", "4th edition"),
        ("M CC CT F E I Ag Dex Int FM Soc B\n4 35 30 35 35 30 30 30 30 30 30 12", "4th edition"),
        ("Name,M,WS,BS,S,T,I,Agi,Dex,Int,WP,Fel,W\nRat,4,35,30,35,35,30,30,30,30,30,30,12", "4th edition"),
        ("Weapon Skill 35\nStrength 31\nInitiative 40\nDexterity 33\nWillpower 30", "4th edition"),
        ("WS BS S T Ag Int Per WP Fel\n30 30 30 30 30 30 30 30 30\nWounds: 10", "40,000"),
        (f"{MAIN}\n+5% — +10% — +5% — — —\n{SECOND}\n— +2 — — — — — —", "advance scheme"),
        (f"{MAIN}\n+5% +10% +5%\n{SECOND}\n+2", "advance scheme"),
        ("WS +10%, S +5%, Ag +10%, W +2", "advance scheme"),
        (f"Ferrier Advance Scheme\n{MAIN}\n5% — 10% — 5% — — —\n{SECOND}\n— 2 — — — — — —", "advance scheme"),
        (f"{MAIN}\n37 28 41", "3 values follow 8 labels"),
        ("STR 16 DEX 12 CON 14 INT 8 WIS 11 CHA 9", "No stat block"),
        ("I gave him a 10 in 6 chance, and a 2 was rolled.", "No stat block"),
        ("", "No stat block"),
    ],
)
def test_what_is_no_creature_is_named_for_what_it_is(text, what):
    with pytest.raises(AffrayError, match=what):
        read(f"Ferryman\n{text}")


def test_a_career_among_creatures_is_left_out_by_name():
    reading = read(f"Ferryman\n{MAIN}\n+5% — +10% — +5% — — —\nSkills: Row\n\nMarsh Poacher\n{ROWS}")
    assert [numbers(creature) for creature in reading.creatures] == [POACHER]
    assert "“Ferryman” at line 1 was left out: it is a career's" in reading.warnings[0]
