"""A tally in plain words."""

from affray.engine.game import AnySystem
from affray.engine.state.fighter import FOES, PARTY
from affray.forecast.lineup import ROUND_LIMIT, Lineup
from affray.forecast.tally import Share, Tally
from affray.systems import system_for

DEAD = "dead"
# Exact odds that are this near to certain are certain.
_EXACT_TO = 1e-6

# The first row that fits: the least chance to win, the most risk of losing someone, and the words.
_GRADES = (
    (0.98, 0.03, "An easy fight"),
    (0.90, 0.15, "A fair fight"),
    (0.75, 0.40, "A hard fight"),
    (0.60, 1.00, "A deadly fight"),
    (0.40, 1.00, "It could go either way"),
    (0.10, 1.00, "A likely defeat"),
    (0.00, 1.00, "All but hopeless"),
)


def percent(chance: float) -> str:
    """Never rounds the possible to 0%, or the uncertain to 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - _EXACT_TO else f"{chance:.0%}"


def with_margin(share: Share) -> str:
    return f"{share.chance:.1%} ± {max(0.1, share.margin * 100):.1f}"


def side_name(side: str) -> str:
    return side.capitalize() if side in (PARTY, FOES) else side


def headline(lineup: Lineup, tally: Tally) -> str:
    if tally.draws * 2 > tally.fights:
        return "A stalemate"
    wins = tally.share(tally.wins[lineup.sides[0]]).chance
    loss = tally.share(
        max(tally.anyone[risk] for risk in (DEAD, *system_for(lineup.system).tactic.reprieves))
    ).chance
    return next(words for least, most, words in _GRADES if wins >= least and loss <= most)


def verdict(lineup: Lineup, tally: Tally) -> str:
    """The sentences under the headline."""
    side = lineup.sides[0]
    who = "The party" if side == PARTY else f"The side “{side}”"
    sentences = [f"{who} wins {_how_often(tally.wins[side], tally)}{_length(tally)}."]
    if tally.anyone[DEAD]:
        sentences.append(f"A character dies in {_how_often(tally.anyone[DEAD], tally)}.")
    else:
        sentences.append("No character died.")
    reprieves = system_for(lineup.system).tactic.reprieves
    for risk, words in reprieves.items():
        if tally.anyone[risk]:
            sentences.append(f"{words} in {_how_often(tally.anyone[risk], tally)}.")
    peril = {key: sum(tally.risks[key, risk] for risk in (DEAD, *reprieves)) for key in lineup.characters}
    if len(peril) > 1 and any(peril.values()):
        sentences.append(f"{lineup.fight.fighters[max(peril, key=peril.__getitem__)]} is most at risk.")
    if tally.draws:
        sentences.append(f"No one wins {_how_often(tally.draws, tally)}.")
    return " ".join(sentences)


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
    return f"{'about ' * (out_of == 10)}{times} fight{'s' * (times > 1)} in {out_of}"


def _length(tally: Tally) -> str:
    if not tally.rounds:
        return ""
    first, last = tally.round_by(0.1), tally.round_by(0.9)
    return ", and it is mostly over " + (
        f"in round {first}" if first == last else f"between rounds {first} and {last}"
    )
