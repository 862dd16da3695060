"""Check that every fact an explanation cites holds, and favours the move that it is said for.

python -m scripts.check_explanations [FOLDER] [--positions N]

The positions come from a folder of real games or else from self-play. Hands, waits and prices are worked out again
from the rules, not read from the options' facts.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count, islice
from pathlib import Path
from random import Random

from mjtui.analysis.adviser import advise
from mjtui.analysis.danger import Danger, read_danger
from mjtui.analysis.decision import Decision, Option
from mjtui.analysis.explanation import Explanation, Point, Reason, explain
from mjtui.analysis.plans import folds, heading_for
from mjtui.core.game.apply import apply, replay
from mjtui.core.game.choices import ABORT, open_choices
from mjtui.core.game.play import dealt, play_on, shuffled
from mjtui.core.game.settlement import Standings, standings_of
from mjtui.core.game.view import TableView
from mjtui.core.position import Position
from mjtui.core.rules import TENHOU, Rules
from mjtui.core.scoring.riichi import Score, score_wait
from mjtui.core.scoring.win import WinConditions
from mjtui.core.shanten.distance import TENPAI, shanten
from mjtui.core.tiles import EAST, KINDS, NORTH, PLAIN, WHITE, count_kinds
from mjtui.logs import read_log
from mjtui.render.explanation import explanation_words

_ONE_IN = 5


class Left:
    """The hand that an option leaves."""

    def __init__(self, view: TableView, option: Option) -> None:
        self.option, self.estimate, self.tile = option, option.estimate, option.facts.discard
        events = () if option.move.discards else option.move.events
        self.view = apply(view, events[0]) if events else view
        self.hand = self.view.hand.discard(self.tile) if self.tile else self.view.hand
        self.riichi = view.me.riichi or option.move.verb == "riichi"

    @cached_property
    def shanten(self) -> int:
        return shanten(self.hand, self.view.rules)

    @cached_property
    def useful(self) -> list[int]:
        held, rules = count_kinds(self.hand.tiles), self.view.rules
        kinds = (kind for kind in range(KINDS) if held[kind] < rules.copies[kind])
        return [kind for kind in kinds if shanten(self.hand.draw(PLAIN[kind]), rules) < self.shanten]

    @property
    def live(self) -> int:
        return sum(self.view.unseen[kind] for kind in self.useful)

    @property
    def dora(self) -> int:
        view, tiles = self.view, [*self.hand.tiles, *[PLAIN[NORTH]] * self.view.me.norths]
        return view.me.norths + sum(view.dora.count(tile.kind) + tile.red for tile in tiles)

    @property
    def furiten(self) -> bool:
        me = self.view.me
        gone = {entry.tile.kind for entry in me.pond if entry.tile} | ({self.tile.kind} if self.tile else set())
        if me.riichi:
            gone |= {kind for kind in range(KINDS) if me.passed >> kind & 1}
            gone |= {self.view.offer[1].kind} if self.view.offer else set()
        return self.shanten == TENPAI and bool(gone & set(self.useful))

    def risk(self, before: Danger) -> float:
        """After a call, the table is read afresh."""
        if self.tile is None:
            return 0
        return (before if self.option.move.discards else read_danger(self.view)).deal_in[self.tile.kind]

    def score(self, kind: int, *, tsumo: bool = False) -> Score | None:
        view, me = self.view, self.view.me
        winds = view.wind_of(view.seat), view.round_wind
        position = Position(self.hand, view.rules, (), view.indicators, *winds, riichi=self.riichi, norths=me.norths)
        double = self.riichi and (me.double_riichi or (not me.pond and view.uninterrupted))
        return score_wait(position, WinConditions(PLAIN[kind], tsumo=tsumo, double_riichi=double))

    @cached_property
    def rons(self) -> dict[int, int]:
        """By live wait. It is 0 with no yaku."""
        live = [kind for kind in self.useful if self.view.unseen[kind]] if self.shanten == TENPAI else []
        return {kind: won.points if (won := self.score(kind)) else 0 for kind in live}

    @property
    def lacking(self) -> tuple[int, ...]:
        return tuple(kind for kind, points in self.rons.items() if not points)


def holds(reason: Reason, decision: Decision, ours: Left, theirs: Left) -> bool:
    """Whether the reason's sentence is true of the two hands, and speaks for the first."""
    view, danger, said = decision.view, decision.danger, (reason.ours, reason.theirs)
    mine, other, unseen = ours.estimate, theirs.estimate, decision.view.unseen
    seat = (view.dealer + reason.wind) % len(view.players)
    player, kind = view.players[seat], reason.kinds[0] if reason.kinds else 0
    pond = {entry.tile.kind for entry in player.pond if entry.tile}
    threat = seat in [read.seat for read in danger.threats]
    held = count_kinds(view.hand.concealed)
    valued = kind >= WHITE or kind - EAST in (view.round_wind, view.wind_of(view.seat))
    for_dama = ours.tile == theirs.tile and theirs.riichi and not ours.riichi

    def risks_hold() -> bool:
        real = [ours.risk(danger), theirs.risk(danger)]
        return all(abs(a - b) < 1e-4 for a, b in zip(real, said, strict=True)) and said[1] - said[0] >= 0.005

    def feeds(left: Left) -> bool:
        melded = {meld.tiles[0].kind for meld in player.melds} | {kind}
        group = range(WHITE, KINDS) if kind >= WHITE else range(EAST, WHITE)
        return bool(left.tile) and left.tile.kind == kind and melded >= set(group)

    def ends_first(wait: int, payer: int) -> bool:
        outcome = standings_of(view).after_win(view.seat, payer, ours.score(wait).payment)
        return not outcome.goes_on and outcome.place(view.seat) == 1

    def more(figures: tuple[float, float], by: float = 1) -> bool:
        return said == figures and figures[0] - figures[1] >= by

    def less(figures: tuple[float, float], by: float = 1) -> bool:
        return said == figures and figures[1] - figures[0] >= by

    checks = {
        Point.WINS_NOW: lambda: ours.option.wins and reason.ours == decision.win.score.points,
        Point.IN_RIICHI: lambda: view.me.riichi and len(open_choices(view)) == 1,
        Point.ONLY_MOVE: lambda: len(open_choices(view)) == 1,
        Point.NOT_LIABLE: lambda: feeds(theirs) and not feeds(ours),
        Point.FIRST_ANYWAY: lambda: for_dama and all(ends_first(a, b) for a in ours.rons for b in view.opponents),
        Point.FURITEN_RIICHI: lambda: for_dama and theirs.furiten,
        Point.DEAD_RIICHI: lambda: for_dama and not theirs.live,
        Point.WAIT_IN_POND: lambda: (
            for_dama and player.riichi and all(k in pond and ours.rons[k] for k in reason.kinds)
        ),
        Point.DEAR_ALREADY: lambda: for_dama and not ours.furiten and reason.ours == min(ours.rons.values()),
        Point.FEW_DRAWS: lambda: for_dama and view.draws_left <= 2,
        Point.FREE_TO_FOLD: lambda: for_dama and threat,
        Point.LEADING: lambda: for_dama and standings_of(view).place(view.seat) == 1 and not ours.lacking,
        Point.NARROW_WAIT: lambda: for_dama and reason.ours == ours.live <= 4,
        Point.HAS_YAKU: lambda: any(ours.rons.values()) and not ours.furiten and not any(theirs.rons.values()),
        Point.YAKU_IN_SIGHT: lambda: not (theirs.hand.is_closed or any(theirs.rons.values())),
        Point.NOT_FURITEN: lambda: theirs.furiten and not ours.furiten,
        Point.NOT_DEAD: lambda: ours.live and not theirs.live,
        Point.TENPAI_FOR_THE_DRAW: lambda: ours.shanten == TENPAI < theirs.shanten and view.draws_left <= 4,
        Point.NEARER: lambda: less((ours.shanten, theirs.shanten)),
        Point.SAFE_IN_POND: lambda: kind == ours.tile.kind and kind in pond and risks_hold(),
        Point.SAFE_PASSED: lambda: kind == ours.tile.kind and player.passed >> kind & 1 and risks_hold(),
        Point.SAFER: risks_hold,
        Point.NO_DISCARD: lambda: not ours.tile and kind == theirs.tile.kind and risks_hold(),
        Point.YAKU_ON_EVERY_WAIT: lambda: ours.rons and not ours.lacking and reason.kinds == theirs.lacking,
        Point.WAIT_LACKS_YAKU: lambda: not theirs.hand.is_closed and reason.kinds == theirs.lacking,
        Point.VALUE_PAIR: lambda: valued and theirs.tile.kind == kind != ours.tile.kind and held[kind] >= 2,
        Point.EXTRA_DRAW: lambda: ours.view.replacement_due and ours.shanten <= theirs.shanten,
        Point.KAN_HELPS_THREAT: lambda: theirs.view.kans > ours.view.kans and threat,
        Point.TILES_TO_DEFEND: lambda: len(theirs.hand.concealed) < len(ours.hand.concealed) and threat,
        Point.NO_NEARER: lambda: theirs.shanten >= ours.shanten,
        Point.STAYS_CLOSED: lambda: ours.hand.is_closed and not theirs.hand.is_closed,
        Point.MORE_WINNING_TILES: lambda: ours.shanten == theirs.shanten == TENPAI and more((ours.live, theirs.live)),
        Point.MORE_TILES: lambda: ours.shanten == theirs.shanten and more((ours.live, theirs.live)),
        Point.MORE_DORA: lambda: more((ours.dora, theirs.dora)),
        Point.PAYS_MORE: lambda: not ours.furiten and more((max(ours.rons.values()), max(theirs.rons.values()))),
        Point.RIICHI_HAN: lambda: ours.riichi and not theirs.riichi,
        Point.FREE_TO_CHANGE: lambda: for_dama,
        Point.KAN_TOO_EARLY: lambda: theirs.view.kans > ours.view.kans and theirs.shanten > TENPAI,
        Point.VALUE_TILE: lambda: valued and theirs.tile.kind == kind and held[kind] + unseen[kind] >= 3,
        Point.HARDER_TO_PAIR: lambda: less((unseen[ours.tile.kind], unseen[theirs.tile.kind])),
        Point.LONE_HONOUR: lambda: ours.tile.kind >= EAST > theirs.tile.kind and held[ours.tile.kind] == 1,
        Point.SPARE_SAFE_TILE: lambda: theirs.tile.kind == kind >= EAST and unseen[kind] <= 1,
        Point.BETTER_FOR_YAKU: lambda: mine.yaku_shares[reason.yaku[0]] > other.yaku_shares[reason.yaku[0]] + 0.1,
        Point.MORE_WAYS: lambda: mine.ways > 1.1 * other.ways,
        Point.LESS_OFTEN_LAST: lambda: less((mine.places[-1], other.places[-1]), 0.02),
        Point.MORE_OFTEN_FIRST: lambda: more((mine.places[0], other.places[0]), 0.02),
        Point.SELDOM_WINS: lambda: ours.option.move == ABORT and reason.theirs == other.win < 0.25,
        Point.PLAYS_ON: lambda: theirs.option.move == ABORT and reason.ours == mine.win,
        Point.WINS_MORE: lambda: more((mine.win, other.win), 0.02),
        Point.DEALS_IN_LESS: lambda: less((mine.deal_in, other.deal_in), 0.02),
        Point.BIGGER_HAND: lambda: mine.value > 1.1 * other.value,
        Point.EITHER: lambda: decision.goal.is_close(mine.worth - other.worth) and abs(mine.risk - other.risk) < 0.02,
        Point.USUAL: lambda: mine.policy > other.policy,
        Point.ESTIMATED: lambda: mine.worth >= other.worth,
        Point.LIABLE: lambda: feeds(ours),
        Point.FURITEN: lambda: ours.furiten,
        Point.DEAD_WAIT: lambda: ours.shanten == TENPAI and not ours.live,
        Point.NO_RON: lambda: ours.rons and not any(ours.rons.values()),
        Point.NO_RON_ON: lambda: reason.kinds == ours.lacking,
        Point.TSUMO_YAKUMAN: lambda: all(ours.score(one, tsumo=True).yakuman for one in reason.kinds),
        Point.HEADING_FOR: lambda: reason.yaku == heading_for(view, ours.option)[:2] and "riichi" not in reason.yaku,
        Point.NO_YAKU_IN_SIGHT: lambda: not ours.hand.is_closed,
    }
    return bool(checks[reason.point]())


def untruths(decision: Decision, option: Option, found: Explanation) -> Iterator[str]:
    """What is wrong with an explanation of that option."""
    ours, theirs = (Left(decision.view, decision.option_for(move)) for move in (found.better, found.worse))
    if option not in (ours.option, theirs.option) or ours.estimate.worth < theirs.estimate.worth:
        yield "it argues for the worse move"
        return
    yield from (one.point.name for one in (found.reason, *found.notes) if not holds(one, decision, ours, theirs))
    priced = {kind: price.points for price in found.prices for kind in price.kinds}
    if option is ours.option and not (option.wins or option.move == ABORT):
        paying = {} if ours.furiten else {kind: points for kind, points in ours.rons.items() if points}
        if priced != paying:
            yield "a wait's price"
        if paying and ours.lacking and Point.NO_RON_ON not in [note.point for note in found.notes]:
            yield "a wait with no yaku is not named"
    for price in found.prices:
        if not (price.yaku and all(set(price.yaku) <= dict(ours.score(kind).yaku).keys() for kind in price.kinds)):
            yield "a wait's yaku"
    if option is decision.best and folds(decision, option):
        widest = min(decision.discards, key=lambda one: (one.facts.shanten, -one.facts.live))
        if widest is option or ours.shanten == TENPAI:
            yield "a fold that gives up nothing"


def self_played(rules: Rules, seed: int) -> Iterator[Decision]:
    """The decisions of endless seeded rounds, every other one a last round. One move in five is a random one."""
    rng = Random(seed)
    for number in count():
        made: list[Decision] = []

        def decide(view, choices, made=made):
            made += advise([view])
            return rng.choice(made[-1].options[:3]).move if rng.random() < 1 / _ONE_IN else made[-1].best.move

        standings = Standings.opening(rules)
        if number % 2:
            standings = replace(standings, round_wind=1, dealer=rules.players - 1)
        play_on(dealt(standings, shuffled(rules, rng)), decide)
        yield from made


def really_played(folder: Path) -> Iterator[Decision]:
    """One seat's decisions in each game, the games in a seeded order."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    Random(0).shuffle(paths)
    for number, log in enumerate(map(read_log, paths)):
        views = replay(log.events, number % log.rules.players, log.rules)
        yield from advise([view for view in views if not view.me.declaring and open_choices(view)])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--positions", type=int, default=3000)
    arguments = parser.parse_args()
    decisions = really_played(arguments.folder) if arguments.folder else self_played(TENHOU, 0)
    for_advice, for_others, examples, wrong = Counter[Point](), Counter[Point](), {}, 0
    for decision in islice(decisions, arguments.positions):
        for option in decision.options:
            found = explain(decision, option)
            (for_advice if option is decision.best else for_others)[found.reason.point] += 1
            examples[found.reason.point] = f"{decision.view.hand}  {explanation_words(found)}"
            for untruth in untruths(decision, option, found):
                print(f"UNTRUE, {untruth}: {decision.view.hand}  {explanation_words(found)}")
                wrong += 1
    for point in sorted(examples):
        print(f"{for_advice[point]:>6,}{for_others[point]:>8,}  {examples[point]}")
    print(f"{for_advice.total():,} positions, {for_advice.total() + for_others.total():,} explanations, {wrong} untrue")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
