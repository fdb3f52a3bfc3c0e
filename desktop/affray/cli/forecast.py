"""`affray forecast`: a saved encounter, fought out many times from where it stands."""

from argparse import Namespace
from textwrap import fill

from affray.engine.game import AnySystem
from affray.forecast.lineup import Lineup, line_up
from affray.forecast.percent import percent
from affray.forecast.tally import Tally
from affray.forecast.verdict import caveats, headline, not_modelled, side_name, verdict, with_margin
from affray.forecast.workers import DEFAULT_FIGHTS, DEFAULT_SEED, cores, forecast
from affray.storage.encounters import load
from affray.storage.scripts import naming
from affray.systems import system_for

_WIDTH = 100


def run(args: Namespace) -> tuple[dict[str, object], str]:
    encounter = load(args.encounter)
    system = system_for(encounter.system)
    with naming(args.encounter):
        lineup = line_up(system, encounter.fight)
    fights = DEFAULT_FIGHTS if args.fights is None else args.fights
    seed = DEFAULT_SEED if args.seed is None else args.seed
    jobs = cores() if args.jobs is None else min(args.jobs, cores())
    tally = forecast(lineup, fights, seed, jobs)
    return _report(system, lineup, tally, seed), _text(system, lineup, tally, seed)


def _report(system: AnySystem, lineup: Lineup, tally: Tally, seed: int) -> dict[str, object]:
    wins = {side: tally.share(tally.wins[side]) for side in lineup.sides}
    return {
        "system": system.id,
        "fights": tally.fights,
        "seed": seed,
        "attacks": tally.attacks,
        "wins": {side: share.chance for side, share in wins.items()},
        "margins": {side: share.margin for side, share in wins.items()},
        "draws": tally.draws / tally.fights,
        "rounds": {str(number): count / tally.fights for number, count in sorted(tally.rounds.items())},
        "characters": [
            {"name": lineup.fight.fighters[key].name}
            | {risk: tally.risks[key, risk] / tally.fights for risk in system.tactic.risk_labels}
            for key in lineup.characters
        ],
        "anyone": {risk: tally.anyone[risk] / tally.fights for risk in system.tactic.risk_labels},
        "verdict": f"{headline(lineup, tally)}. {verdict(lineup, tally)}",
        "left_out": [entry._asdict() for entry in lineup.left_out],
        "stand_ins": {lineup.fight.fighters[key].name: name for key, name in lineup.stand_ins.items()},
        "tactic": system.tactic.description,
        "not_modelled": not_modelled(system),
    }


def _text(system: AnySystem, lineup: Lineup, tally: Tally, seed: int) -> str:
    wins = {f"{side_name(side)} win": tally.wins[side] for side in lineup.sides} | {"Draw": tally.draws}
    risks = [
        (lineup.fight.fighters[key].name, [tally.risks[key, risk] for risk in system.tactic.risk_labels])
        for key in lineup.characters
    ]
    risks.append(("Any of them", [tally.anyone[risk] for risk in system.tactic.risk_labels]))
    width = max(len(name) for name in (*wins, *(name for name, _ in risks)))
    column = max(map(len, system.tactic.risk_labels.values())) + 3
    lines = [
        f"{lineup.fight.title}: {tally.fights:,} fights, {tally.attacks:,} attacks, seed {seed}",
        "",
        fill(f"{headline(lineup, tally)}. {verdict(lineup, tally)}", _WIDTH),
        "",
        *(f"{name:<{width}}{with_margin(tally.share(count)):>15}" for name, count in wins.items()),
        "",
        " " * width + "".join(f"{label:>{column}}" for label in system.tactic.risk_labels.values()),
        *(
            f"{name:<{width}}" + "".join(f"{percent(count / tally.fights):>{column}}" for count in counts)
            for name, counts in risks
        ),
        "",
    ]
    if doubts := caveats(lineup):
        lines.append(fill(doubts, _WIDTH))
    lines.append(fill(f"Tactic: {system.tactic.description}", _WIDTH))
    lines.append(fill(f"Not modelled: {' '.join(not_modelled(system))}", _WIDTH))
    return "\n".join(lines)
