"""The labels of a profile in five languages, and those that give away another edition."""

from affray.engine.stat_block.block import TRAPPINGS
from affray.engine.stat_block.words import LANGUAGES, fold, table_of

MAIN = ("ws", "bs", "s", "t", "ag", "int", "wp", "fel")
SECONDARY = ("attacks", "wounds", "sb", "tb", "movement", "magic", "insanity", "fate")
_OTHERS = ("initiative", "dexterity", "leadership", "cool")
TITLES = dict(zip(MAIN + SECONDARY, "WS BS S T Ag Int WP Fel A W SB TB M Mag IP FP".split(), strict=True))  # noqa: SIM905

# Each line follows MAIN, SECONDARY and then _OTHERS, with a label's other forms after commas.
_NUMBERS = (
    """WS, Weapon Skill, Weapons Skill; BS, Ballistic Skill, Ballistics Skill; S, Str, Strength;
    T, Tou, Tgh, Tough, Toughness; Ag, Agi, Agil, Agl, Agility; Int, Intel, Intelligence;
    WP, Will, Wil, Will Power, Willpower; Fel, Fellowship;
    A, At, Att, Atk, Attacks, Attack; W, Wnd, Wnds, Wounds, Wound, HP, Hit Points; SB, Strength Bonus;
    TB, Toughness Bonus; M, Mv, Mov, Move, Movement; Mag, Mg, Magic; IP, Insanity, Insanity Points;
    FP, Fate, Fate Points;
    I, Init, Initiative; Dex, Dexterity; Ld, Leadership; Cl, Cool""",
    """WW, Walka Wręcz; US, Umiejętności Strzeleckie; K, Krzepa; Odp, Odporność; Zr, Zręczność;
    Int, Inteligencja; SW, Siła Woli; Ogd, Ogłada;
    A, Ataki; Żyw, Żw, Żywotność; S, Siła; Wt, Wytrzymałość; Sz, Szybkość; Mag, Magia; PO, Punkty Obłędu;
    PP, Punkty Przeznaczenia;
    I, Inicjatywa; Zw, Zwinność; CP, Cechy Przywódcze; Op, Opanowanie""",
    """CC, Capacité de Combat; CT, Capacité de Tir; F, Force; E, Endurance; Ag, Agilité; Int, Intelligence;
    FM, Force Mentale; Soc, Sociabilité;
    A, Attaques; B, Blessures, Points de Blessures; BF, Bonus de Force; BE, Bonus d'Endurance;
    M, Mouvement; Mag, Magie; PF, Points de Folie; PD, Points de Destin;
    I, Initiative; Dex, Dextérité; Cd, Commandement; Cl, Calme""",
    """KG, Kampfgeschick; BF, Ballistische Fertigkeit, Ballistische Fähigkeit; ST, Stärke;
    WI, Widerstand, Widerstandskraft; GE, GW, Gewandtheit; IN, Intelligenz; WK, Willenskraft; CH, Charisma;
    A, Attacken, Angriffe; LP, Lebenspunkte; SB, Stärkebonus; WB, Widerstandsbonus; B, Bewegung; Mag, Magie;
    WP, Wahnsinnspunkte; SP, Schicksalspunkte;
    I, Initiative; GS, Geschicklichkeit; Führung; Besonnenheit""",
    """HA, Habilidad de Armas; HP, Habilidad de Proyectiles; F, Fuerza; R, Resistencia; Ag, Agilidad;
    Int, Inteligencia; V, Voluntad; Em, Empatía;
    A, Ataque, Ataques; H, Heridas; BF, Bonificación de Fuerza, Bonificación por Fuerza, Bonus de Fuerza;
    BR, Bonificación de Resistencia, Bonificación por Resistencia, Bonus de Resistencia; M, Movimiento;
    Mag, Magia; PL, Puntos de Locura; PD, Puntos de Destino;
    I, Iniciativa; Des, Destreza; Ld, Liderazgo; Fr, Frialdad""",
)
NUMBER_LABELS = {
    language: table_of(dict(zip(MAIN + SECONDARY + _OTHERS, names.split(";"), strict=True)))
    for language, names in zip(LANGUAGES, _NUMBERS, strict=True)
}
# Of the Warhammer 40,000 games.
NUMBER_LABELS["en"]["per"] = "perception"

_SECTION_KEYS = ("skills", "talents", "weapons", "off_hand", "armour", "armour_points", "spells", TRAPPINGS)
_SECTIONS = (
    """skills, skill, basic skills, advanced skills, skills talents, skills and talents; talents, talent;
    weapons, weapon, attacks, attack, melee, ranged, melee weapon, melee weapons, ranged weapon,
    ranged weapons, missile weapon, missile weapons, main hand;
    off hand, offhand; armour, armor; armour points, armor points, ap, aps;
    spells, spell list, spells known, known spells, lore, lores;
    trappings, equipment, gear, possessions, inventory""",
    """umiejętności; zdolności, talenty; uzbrojenie, broń; druga ręka; zbroja, pancerz; punkty zbroi, pz;
    zaklęcia, czary; wyposażenie, ekwipunek""",
    """compétences; talents; armes, arme; main secondaire; armure, armures; points d'armure, pa; sorts;
    dotations, équipement""",
    """fertigkeiten; talente; waffen, waffe; nebenhand; rüstung; rüstungspunkte, rp; zauber;
    ausrüstung, ausstattung""",
    """habilidades; talentos; armas, arma; mano torpe; armadura; puntos de armadura, pa; hechizos;
    enseres, accesorios, equipo""",
)
SECTION_LABELS = {
    language: table_of(dict(zip(_SECTION_KEYS, names.split(";"), strict=True)))
    for language, names in zip(LANGUAGES, _SECTIONS, strict=True)
}
HEADINGS = frozenset(
    map(
        fold,
        """main profile, secondary profile, primary profile, main, primary, secondary, combat,
        characteristics, main characteristics, primary characteristics, secondary characteristics,
        characteristic, stat, main stats, primary stats, secondary stats,
        cechy główne, cechy drugorzędne, cechy, profil principal, profil secondaire,
        caractéristiques principales, caractéristiques secondaires, hauptprofil, primärprofil,
        sekundärprofil, nebenprofil, zweitprofil, grundwerte, hauptwerte, primärwerte, sekundärwerte,
        nebenwerte, perfil principal, perfil primario, perfil secundario, características primarias,
        características principales, características secundarias""".split(","),  # noqa: SIM905
    )
)

# A spreadsheet may give each location a column.
_LOCATIONS = """head, body, torso, chest, arm, arms, leg, legs, wings, right arm, left arm,
    right leg, left leg, r arm, l arm, r leg, l leg, ra, la, rl, ll, h, b, a, l, r, k, t,
    głowa, korpus, tułów, ręce, nogi, prawa ręka, lewa ręka, prawa noga, lewa noga, tête, corps, torse, bras,
    jambes, kopf, körper, rumpf, arme, beine, cabeza, cuerpo, brazos, piernas"""
LOCATION_COLUMNS = {
    heading: "armour_points"
    for location in map(fold, _LOCATIONS.split(","))
    for caption in ("", "ap", "armour", "armor")
    for heading in (f"{caption} {location}".strip(), f"{location} {caption}".strip())
}
