"""Fit the advice and outcome models, and measure them on the games held out. Fit danger first. See docs/models.md."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from mjtui.analysis.advice.model import CALL_MODEL, DISCARD_MODEL, RIICHI_MODEL
from mjtui.analysis.danger.model import MODEL as DANGER_MODEL
from mjtui.analysis.models.network import Network, load
from mjtui.analysis.outcome.model import MODEL as OUTCOME_MODEL
from mjtui.analysis.outcome.placement import MODEL as PLACEMENT_MODEL
from scripts.fitting import calls, discards, outcome, placement, verdict
from scripts.fitting.samples import load_samples
from scripts.fitting.training import Parameters, arguments, save

MODELS = (DISCARD_MODEL, RIICHI_MODEL, CALL_MODEL, PLACEMENT_MODEL, OUTCOME_MODEL)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=MODELS, default=MODELS, help="some of the models")
    parser.add_argument("--epochs", type=float, default=discards.EPOCHS, help="passes over the discards")
    parser.add_argument("--families", action="store_true", help="measure what each family of features gains")
    options = parser.parse_args()
    samples, danger = load_samples(options.logs, options.cache, options.jobs), load(DANGER_MODEL, options.out)
    shown = partial(discards.load_inputs, samples, danger, options.cache)
    offers = partial(calls.load_inputs, samples, danger, options.cache)

    def made(name: str, fit: Callable[[], Parameters]) -> Network:
        return load(name, options.out) if options.report else save(options.out / f"{name}.npz", fit())

    if options.families:
        discards.compare_families(shown(), samples, danger)
        return
    if DISCARD_MODEL in options.only:
        shown()
        fit = partial(discards.fit_discards, options.cache, options.epochs, options.jobs)
        discards.report(made(DISCARD_MODEL, fit), danger, samples)
    if RIICHI_MODEL in options.only:
        outcome.report_riichi(made(RIICHI_MODEL, lambda: outcome.fit_riichi(shown())), shown())
    if CALL_MODEL in options.only:
        calls.report(made(CALL_MODEL, lambda: calls.fit_calls(offers())), offers())
    if PLACEMENT_MODEL in options.only:
        games = partial(placement.read_games, options.logs)
        net = made(PLACEMENT_MODEL, lambda: placement.fit_placement(games(held_out=False)))
        placement.report(net, games(held_out=True))
    if OUTCOME_MODEL in options.only:
        net = made(OUTCOME_MODEL, lambda: outcome.fit_outcome(outcome.joined(shown(), offers())))
        verdict.report(samples, verdict.measure(samples, danger, load(DISCARD_MODEL, options.out), net))


if __name__ == "__main__":
    main()
