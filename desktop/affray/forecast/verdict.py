"""A tally in plain words."""

from typing import NamedTuple

from affray.engine.game import AnySystem
from affray.engine.state.sides import FOES, PARTY
from affray.engine.turn.riding import is_mount
from affray.forecast.lineup import ROUND_LIMIT, Lineup, named, stood_in_for
from affray.forecast.percent import percent
from affray.forecast.tally import Share, Tally
from affray.systems import system_for

DEAD = "dead"


class Grade(NamedTuple):
    id: str
    headline: str
    least_wins: float
    # The chance that a character dies, or buys death off.
    most_loss: float


# A fight has the first grade that it fits.
GRADES = (
    Grade("easy", "An easy fight", 0.98, 0.03),
    Grade("fair", "A fair fight", 0.90, 0.15),
    Grade("hard", "A hard fight", 0.75, 0.40),
    Grade("deadly", "A deadly fight", 0.60, 1.00),
    Grade("even", "It could go either way", 0.40, 1.00),
    Grade("defeat", "A likely defeat", 0.10, 1.00),
    Grade("hopeless", "All but hopeless", 0.00, 1.00),
)


def with_margin(share: Share) -> str:
    return f"{share.chance:.1%} ± {max(0.1, share.margin * 100):.1f}"


def side_name(side: str) -> str:
    return side.capitalize() if side in (PARTY, FOES) else side


def wins(lineup: Lineup, tally: Tally) -> Share:
    return tally.share(tally.wins[lineup.sides[0]])


def loss(lineup: Lineup, tally: Tally) -> Share:
    return tally.share(tally.anyone[_likeliest_loss(lineup, tally)])


def _likeliest_loss(lineup: Lineup, tally: Tally) -> str:
    return max((DEAD, *system_for(lineup.system).tactic.reprieves), key=tally.anyone.__getitem__)


def grade(lineup: Lineup, tally: Tally) -> Grade:
    won, lost = wins(lineup, tally).chance, loss(lineup, tally).chance
    return next(each for each in GRADES if won >= each.least_wins and lost <= each.most_loss)


def headline(lineup: Lineup, tally: Tally) -> str:
    return "A stalemate" if tally.draws * 2 > tally.fights else grade(lineup, tally).headline


def in_brief(lineup: Lineup, tally: Tally) -> str:
    """The headline, and the one figure that decides it."""
    words, share = "wins", wins(lineup, tally)
    if grade(lineup, tally) != next(each for each in GRADES if share.chance >= each.least_wins):
        risk = system_for(lineup.system).tactic.risk_labels[_likeliest_loss(lineup, tally)]
        words, share = risk[:1].lower() + risk[1:], loss(lineup, tally)
    return f"{headline(lineup, tally)} · {words} {percent(share.chance)} ± {max(1, share.margin * 100):.0f}"


def figures(lineup: Lineup, tally: Tally) -> str:
    """The two numbers behind a grade, in a line."""
    prices = {DEAD: "A character dies", **system_for(lineup.system).tactic.reprieves}
    return (
        f"{_who(lineup)} wins {percent(wins(lineup, tally).chance)} of fights. "
        f"{prices[_likeliest_loss(lineup, tally)]} in {percent(loss(lineup, tally).chance)}."
    )


def verdict(lineup: Lineup, tally: Tally) -> str:
    """The sentences under the headline."""
    tactic = system_for(lineup.system).tactic
    reprieves = tactic.reprieves
    sentences = [f"{_who(lineup)} wins {_how_often(tally.wins[lineup.sides[0]], tally)}{_length(tally)}."]
    if tally.anyone[DEAD]:
        sentences.append(f"A character dies in {_how_often(tally.anyone[DEAD], tally)}.")
    elif not lineup.characters:
        sentences.append("None of them is left to fight.")
    else:
        sentences.append("No more characters died." if _has_dead(lineup) else "No character died.")
    for risk, words in reprieves.items():
        if tally.anyone[risk]:
            sentences.append(f"{words} in {_how_often(tally.anyone[risk], tally)}.")
    defeats = tally.wins.total() - tally.wins[lineup.sides[0]]
    if defeats and any(tally.anyone[risk] > tally.anyone[DEAD] for risk in reprieves):
        sentences.append(tactic.defeat_survived)
    # Between characters, a death weighs as two that are bought off.
    peril = {
        key: 2 * tally.risks[key, DEAD] + sum(tally.risks[key, risk] for risk in reprieves)
        for key in lineup.characters
    }
    if len(peril) > 1 and any(peril.values()):
        sentences.append(f"{lineup.fight.fighters[max(peril, key=peril.__getitem__)]} is most at risk.")
    if tally.draws:
        sentences.append(f"It is a draw in {_how_often(tally.draws, tally)}.")
    return " ".join(sentences)


def caveats(lineup: Lineup, *, stand_ins: bool = True) -> str:
    """Who is not in the forecast as they are at the table."""
    sentences = []
    if stand_ins and lineup.stand_ins:
        sentences.append(f"Kept on paper: {stood_in_for(lineup)}.")
    if lineup.left_out:
        sentences.append(f"Left out: {named(lineup.left_out)}.")
    return " ".join(sentences)


def _who(lineup: Lineup) -> str:
    return "The party" if lineup.sides[0] == PARTY else f"The side “{lineup.sides[0]}”"


def _has_dead(lineup: Lineup) -> bool:
    dead = (fighter for fighter in lineup.fight.fighters.values() if fighter.status == "dead")
    return any(fighter.side == lineup.sides[0] and not is_mount(fighter) for fighter in dead)


def not_modelled(system: AnySystem) -> list[str]:
    return [
        *system.tactic.not_modelled,
        "Whatever follows the last blow, such as bleeding or healing.",
        f"Anything past {ROUND_LIMIT} rounds: such a fight is a draw.",
    ]


def _how_often(count: int, tally: Tally) -> str:
    if count in (0, tally.fights):
        return "every fight" if count else "no fight"
    chance = count / tally.fights
    if chance < 0.005:
        return "fewer than 1 fight in 200"
    if chance >= 0.995:
        return "almost every fight"
    out_of = 10 if 0.15 <= chance <= 0.85 else 100
    times = max(1, round(chance * out_of))
    fights = "1 fight" if times == 1 else f"{times} fights"
    return f"about {fights} in 10" if out_of == 10 else f"{fights} in 100"


def _length(tally: Tally) -> str:
    if not tally.rounds:
        return ""
    first, last = tally.round_by(0.1), tally.round_by(0.9)
    return ", and it is mostly over " + (
        f"in round {first}" if first == last else f"between rounds {first} and {last}"
    )
