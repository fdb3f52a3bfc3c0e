"""What the skills, talents and gear that the rules act on are called in other languages and at the table."""

from affray.engine.stat_block import table_of

SKILLS = table_of(
    {
        "Dodge Blow": "dodge, dodge blows, unik, uniki, esquive, ausweichen, schlag ausweichen,"
        "hieb ausweichen, esquivar, esquivar golpe, esquivar golpes",
        "Channelling": "channeling, splatanie magii, focalisation, kanalisieren, canalización",
        "Heal": "leczenie, soins, heilen, heilkunde, sanar, curar",
        "Intimidate": "zastraszanie, intimidation, einschüchtern, intimidar",
        "Perception": "spostrzegawczość, wahrnehmung, percepción",
    }
)
TALENTS = table_of(
    {
        "Ambidextrous": "oburęczność, ambidextre, beidhändig, ambidiestro",
        "Disarm": "rozbrajanie, désarmement, entwaffnen, desarmar",
        "Fearless": "nieustraszony, sans peur, furchtlos, audaz",
        "Flier": "flyer, latanie, vol, flieger, volador",
        "Frenzy": "szał bojowy, frénésie, raserei, frenesí",
        "Frightening": "straszny, effrayant, furchteinflößend, temible",
        "Lightning Parry": "błyskawiczny blok, parade éclair, blitzparade, parada veloz",
        "Mighty Shot": "strzał precyzyjny, tir en puissance, mächtiger schuss, disparo infalible",
        "Natural Weapons": "broń naturalna, armes naturelles, natürliche waffen, armas naturales",
        "Quick Draw": "szybkie wyciągnięcie, sur ses gardes, schnellziehen, desenvainado rápido",
        "Rapid Reload": "błyskawiczne przeładowanie, rechargement rapide, schnellladen, recarga rápida",
        "Street Fighting": "bijatyka, combat de rue, straßenkampf, pelea callejera",
        "Strike Mighty Blow": "mighty blow, silny cios, coups puissants, mächtiger hieb, mächtiger schlag,"
        "golpe poderoso",
        "Strike to Injure": "morderczy atak, coups précis, golpe letal",
        "Strike to Stun": "ogłuszanie, coups assommants, betäubungsschlag, golpe conmocionador",
        "Sturdy": "krzepki, robuste",
        "Sure Shot": "strzał przebijający, tir de précision",
        "Terrifying": "przerażający, terrifiant, aterrador",
        "Undead": "ożywieniec, mort-vivant, untot, no muerto",
        "Wrestling": "zapasy, lutte, ringen, lucha",
    }
)
WEAPONS = table_of(
    {
        "Hand weapon": "cudgel, cleaver, scimitar, cutlass, longsword, broadsword, warhammer, hatchet,"
        "broń jednoręczna, miecz, topór, pałka, młot, arme à une main, épée, hache, gourdin, masse, marteau,"
        "handwaffe, einhandwaffe, schwert, axt, keule, knüppel, arma de mano, espada, hacha, maza, garrote",
        "Great weapon": "two-handed weapon, two-handed sword, two-handed axe, two-handed hammer,"
        "broń dwuręczna, arme à deux mains, zweihandwaffe, zweihänder, arma a dos manos, arma grande",
        "Dagger": "sztylet, nóż, dague, couteau, dolch, messer, daga, cuchillo",
        "Shield": "tarcza, bouclier, schild, escudo",
        "Buckler": "puklerz, rondache, faustschild, rodela",
        "Spear": "włócznia, speer, lanza",
        "Halberd": "halabarda, hallebarde, hellebarde, alabarda",
        "Flail": "korbacz, fléau, fléau d'armes, flegel, mayal",
        "Knuckle-duster": "kastet, coup-de-poing, schlagring",
        "Quarter staff": "kij, bâton, kampfstab, bastón",
        "Natural weapons": "talons, tusks, hooves, beak, kły, pazury, griffes, crocs, klauen, zähne, garras",
        "Bow": "łuk, arc, bogen, arco",
        "Shortbow": "krótki łuk, arc court, kurzbogen, arco corto",
        "Longbow": "długi łuk, arc long, langbogen, arco largo",
        "Crossbow": "kusza, arbalète, armbrust, ballesta",
        "Pistol": "pistolet, pistole, pistola",
        "Sling": "proca, fronde, schleuder, honda",
    }
)
ARMOUR = table_of(
    {
        "Leather skullcap": "leather cap, skórzany hełm, calotte de cuir, lederkappe, gorro de cuero",
        "Leather jerkin": "skórzany kaftan, gilet de cuir, lederwams, lederweste, chaleco de cuero",
        "Leather jack": "leather jacket, skórzana kurta, veste de cuir, lederjacke, chaqueta de cuero",
        "Leather leggings": "skórzane nogawice, jambières de cuir, lederhose, grebas de cuero",
        "Full leather": "skórznia, armure de cuir complète, lederrüstung, armadura de cuero completa",
        "Mail coif": "czepiec kolczy, cagoule de mailles, kettenhaube, cofia de malla",
        "Mail shirt": "kaftan kolczy, gilet de mailles, kettenhemd, camisa de malla",
        "Mail sleeved shirt": "koszulka kolcza, chemise de mailles",
        "Mail coat": "kolczuga, manteau de mailles, kettenmantel, cota de malla",
        "Mail leggings": "nogawice kolcze, jambières de mailles, kettenbeinlinge",
        "Full mail": "zbroja kolcza, armure de mailles complète, armadura de malla completa",
        "Plate helmet": "helm, hełm, casque, yelmo, casco",
        "Plate breastplate": "napierśnik, plastron, brustplatte, brustpanzer, peto, coraza",
        "Full plate": "zbroja płytowa, armure de plaques complète, plattenrüstung,"
        "armadura de placas completa",
    }
)
# These say only what kind of armour it is, and not what it covers.
KINDS = table_of(
    {
        "Full leather": "light, light armour, leather, leather armour, lekki pancerz, armure légère,"
        "leichte rüstung, armadura ligera",
        "Full mail": "medium, medium armour, mail, mail armour, średni pancerz, armure moyenne,"
        "mittlere rüstung, armadura media",
        "Full plate": "heavy, heavy armour, plate, plate armour, ciężki pancerz, armure lourde,"
        "schwere rüstung, armadura pesada",
    }
)
