"""The labels of a profile in five languages, and those that give away another edition."""

from affray.engine.stat_block import fold, table_of

MAIN = ("ws", "bs", "s", "t", "ag", "int", "wp", "fel")
SECONDARY = ("attacks", "wounds", "sb", "tb", "movement", "magic", "insanity", "fate")
_OTHERS = ("initiative", "dexterity", "leadership", "cool")
TITLES = dict(zip(MAIN + SECONDARY, "WS BS S T Ag Int WP Fel A W SB TB M Mag IP FP".split(), strict=True))  # noqa: SIM905

# Each line follows MAIN, SECONDARY and then _OTHERS, with a label's other forms after commas.
_LANGUAGES = (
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
LANGUAGES = tuple(
    table_of(dict(zip(MAIN + SECONDARY + _OTHERS, names.split(";"), strict=True))) for names in _LANGUAGES
)
# Of the Warhammer 40,000 games.
SHARED = {"per": "perception"}

SECTIONS = table_of(
    {
        "skills": "skills, skill, basic skills, advanced skills, skills talents, skills and talents,"
        "umiejętności, compétences, fertigkeiten, habilidades",
        "talents": "talents, talent, zdolności, talenty, talente, talentos",
        "weapons": "weapons, weapon, uzbrojenie, broń, armes, arme, waffen, waffe, armas, arma",
        "off_hand": "off hand, offhand",
        "armour": "armour, armor, zbroja, pancerz, armure, armures, rüstung, armadura",
        "armour_points": "armour points, armor points, ap, aps, punkty zbroi, pz, points d'armure, pa,"
        "rüstungspunkte, rp, puntos de armadura",
        "spells": "spells, zaklęcia, czary, sorts, zauber, hechizos",
        "trappings": "trappings, equipment, gear, possessions, wyposażenie, ekwipunek, dotations,"
        "équipement, ausrüstung, ausstattung, enseres, accesorios, equipo",
    }
)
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

# Each key lists the locations that its words stand for.
LOCATIONS = table_of(
    {
        "head": "head, h, głowa, tête, kopf, cabeza",
        "body": "body, torso, chest, b, korpus, tułów, corps, torse, körper, rumpf, cuerpo",
        "right_arm left_arm": "arms, arm, a, ręce, ramiona, bras, arme, brazos",
        "right_leg left_leg": "legs, leg, l, nogi, jambes, beine, piernas",
        "right_arm": "right arm, r arm, ra, prawa ręka, bras droit, rechter arm, brazo derecho",
        "left_arm": "left arm, l arm, la, lewa ręka, bras gauche, linker arm, brazo izquierdo",
        "right_leg": "right leg, r leg, rl, prawa noga, jambe droite, rechtes bein, pierna derecha",
        "left_leg": "left leg, l leg, ll, lewa noga, jambe gauche, linkes bein, pierna izquierda",
        "head right_arm left_arm body right_leg left_leg": "all, everywhere, wszystkie, partout, überall,"
        "todas",
    }
)
# The words that join two items of a list.
AND = ("and", "&", "+", "i", "oraz", "et", "und", "y")
