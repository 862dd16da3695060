"""How well the shipped adviser does on the held-out hanchan, measured through the code that advises a player.

It prints how often the player chose as advised. For each chance, it prints the log loss and, in bands, what was said
and then how often it happened. A hand counts on every turn that it lasts.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path

import numpy as np

from mjtui.analysis.adviser import advise
from mjtui.analysis.decision import Decision, Option
from mjtui.core.game.choices import PASS
from mjtui.core.game.events import Win
from mjtui.core.game.settlement import final_places
from mjtui.core.ladders import EAST_ONLY
from mjtui.core.shanten.distance import TENPAI
from mjtui.logs import parse_log
from mjtui.logs.log import Log, Round
from scripts.fitting.decisions import Made, decisions
from scripts.fitting.games import is_held_out, read_games, seats_away

_BANDS = (0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+", help="of replays that show every hand")
    parser.add_argument("--games", type=int, default=60)
    options = parser.parse_args()
    held_out = map(parse_log, filter(is_held_out, read_games(options.folders)))
    agreed, chances = defaultdict(list), defaultdict(list)
    for log in islice((log for log in held_out if log.length != EAST_ONLY and log.final_scores), options.games):
        for events, away in zip(log.rounds, seats_away(log), strict=True):
            asked = [made for made in decisions(log, events) if made.view.seat not in away and not made.view.me.riichi]
            for made, decision in zip(asked, advise([made.view for made in asked]), strict=True):
                played = decision.option_for(made.moves[made.played][0])
                assert played
                for name, is_alike in _agreements(decision, played):
                    agreed[name].append(is_alike)
                for name, said, happened in _chances(log, events, made, decision, played):
                    chances[name].append((said, happened))
    for name, found in agreed.items():
        print(f"{name}: {np.mean(found):.2%} of {len(found):,} agree")
    for name, pairs in chances.items():
        _show_calibration(name, pairs)


def _agreements(decision: Decision, played: Option) -> Iterator[tuple[str, bool]]:
    best = decision.best
    if decision.win or len(decision.options) == 1:
        return
    if not decision.view.must_discard:
        yield "Call or pass", (best.move == PASS) == (played.move == PASS)
    elif played.move.discards:
        yield "The tile to discard", decision.best_discard.kind == played.move.tiles[0].kind
        # Throwing the drawn tile means that the choice was made on an earlier turn.
        if (twin := decision.twin_of(played)) and played.move.tiles != (decision.view.hand.drawn,):
            yield "Riichi or dama", played.estimate.worth >= twin.estimate.worth


def _chances(
    log: Log, events: Round, made: Made, decision: Decision, played: Option
) -> Iterator[tuple[str, float, bool]]:
    if not (played.move.discards and log.final_scores):
        return
    seat, wins = made.view.seat, [event for event in events if isinstance(event, Win)]
    for read in decision.danger.opponents:
        facts = made.held[read.seat].facts
        if not read.riichi:
            yield "Tenpai without riichi", read.tenpai, facts.shanten == TENPAI
            continue
        for kind in {tile.kind for tile in made.view.hand.concealed if not read.is_safe(tile.kind)}:
            may_ron = bool(facts.accepts >> kind & 1) and not facts.accepts & read.safe
            yield "Deal-in to a riichi", read.deal_in[kind], may_ron
    yield "Winning the round", played.estimate.win, any(win.seat == seat for win in wins)
    yield "Dealing in by its end", played.estimate.deal_in, any(win.payer == seat != win.seat for win in wins)
    for place, said in enumerate(played.estimate.places, 1):
        yield "A final place", said, place == final_places(log.final_scores, log.rules)[seat]


def _show_calibration(name: str, pairs: list[tuple[float, bool]]) -> None:
    said, happened = np.array(pairs).T
    loss = -np.log(np.where(happened, said, 1 - said).clip(1e-6)).mean()
    within = [(said >= low) & (said < high) for low, high in pairwise(_BANDS)]
    bands = [f"{said[band].mean():.1%}/{happened[band].mean():.1%}" for band in within if band.any()]
    print(f"{name}: log loss {loss:.4f};", *bands)


if __name__ == "__main__":
    main()
