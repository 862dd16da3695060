"""A review as text: single decisions, the summary, each round's end and the whole report."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from mjtui.core.game.events import NoWin, Win
from mjtui.core.game.view import TableView
from mjtui.core.ladders import Standing
from mjtui.core.text import counted
from mjtui.core.tiles import Tile
from mjtui.render.charts import columns as column_chart
from mjtui.render.explanation import explanation_words, move_name
from mjtui.render.fitting import shortened
from mjtui.render.look import Look
from mjtui.render.ponds import dora_words
from mjtui.render.score import fu_line, score_headline
from mjtui.render.standing import ladder_points, standing_words
from mjtui.render.text import clickable, percent, table
from mjtui.render.tiles import chip, chips, meld_chips, with_chips
from mjtui.study.review import Game, Grade, Kind, Moment, Rating, Review
from mjtui.study.review.cursor import Cursor
from mjtui.study.review.game import RoundEnd
from mjtui.study.review.rating import DAMA, Lean
from mjtui.study.review.summary import Blame, DealIn, RatedMove, Tally

COSTLIEST, NONE_COSTLY = "Costliest decisions", "None: no choice lost enough to count."
GRADE_TERMS = (
    ("best", "the advice's first choice"),
    ("fine", "another choice that loses next to nothing"),
    ("?! ? ??", "an inaccuracy, a mistake and a blunder, by how many ladder points were lost"),
)
_NAME_WIDTH = 16
_WIDEST_COLUMN = 4
_CHOICES = {DAMA: "dama", "north": "pull north"}
_GRADES = {
    Grade.BEST: "best",
    Grade.TASTE: "fine",
    Grade.INACCURACY: "inaccuracy ?!",
    Grade.MISTAKE: "mistake ?",
    Grade.BLUNDER: "blunder ??",
}
_LEANINGS = {Lean.PUSH: "over-pushing", Lean.FOLD: "over-folding"}
_BLAME = {
    Blame.IN_RIICHI: "you were in riichi",
    Blame.NO_SIGN: "nothing warned of it",
    Blame.RIGHT_PUSH: "the push was right",
    Blame.BEST_TRY: "you held nothing much safer",
    Blame.CLOSE_CALL: "a close call",
    Blame.WRONG_PUSH: "the push was wrong",
    Blame.WRONG_TILE: "it was the wrong tile",
    Blame.ROBBED: "the tile was robbed",
}


def choice_text(choice: Tile | str, look: Look) -> Text:
    return chip(choice, look) if isinstance(choice, Tile) else Text(_CHOICES.get(choice, choice))


def played_and_best(rating: Rating, look: Look) -> tuple[Text, Text]:
    """On the seat's own turn nothing can be passed: to make no call is to discard."""
    played, best = choice_text(rating.played, look), choice_text(rating.best, look)
    if rating.kind is Kind.CALL and rating.option.move.discards:
        played = Text("discard")
    if rating.kind is Kind.CALL and rating.advised.move.discards:
        best = Text.assemble("cut ", chip(rating.advised.move.tiles[0], look))
    return played, best


def grade_style(grade: Grade, look: Look) -> str:
    return (look.good, look.good, look.accent, look.bad, look.bad)[grade]


def verdict(rating: Rating, look: Look) -> Text:
    """`You cut 8s, not 4s: mistake ?`"""
    played, best = played_and_best(rating, look)
    to = "to " if rating.kind is Kind.CALL else ""
    did = Text.assemble("You cut " if rating.kind is Kind.DISCARD else f"You chose {to}", played)
    grade = (_GRADES[rating.grade], grade_style(rating.grade, look))
    if rating.grade is Grade.TASTE and not rating.is_fine:
        grade = ("counted with the rest of the move", look.muted)
    if rating.grade is Grade.BEST:
        return Text.assemble(did, ": ", grade)
    lean = f", an {rating.lean}" if rating.lean and rating.grade > Grade.TASTE else ""
    rather = " instead of folding with " if rating.lean is Lean.PUSH else f", not {to}"
    return Text.assemble(did, rather, best, _whole_advice(rating, look), ": ", grade, lean)


def _whole_advice(rating: Rating, look: Look) -> Text:
    """Where a move erred in two ways, the rating that is charged for both names the move that it is behind."""
    best = rating.decision.best
    if rating.advised is best or not rating.worth_lost:
        return Text()
    return with_chips(f", and {move_name(best.move)} was best", look)


def losses(rating: Rating) -> str:
    """How far the move is behind the best one, if this rating is charged with that."""
    if not rating.worth_lost:
        return ""
    lost = ladder_points(rating.worth_lost, rating.decision.goal.standing)
    return f"lost {lost} ladder points" if rating.grade > Grade.TASTE else f"{lost} behind, too little to count"


def deal_in_words(one: DealIn, look: Look) -> Text:
    winners = " and ".join(one.moment.view.name_of(seat) for seat in one.winners)
    risk = f" at {percent(one.risk)}" if one.risk is not None else ""
    words = Text.assemble(chip(one.tile, look), f" dealt {one.paid:,} to {winners}{risk}: ")
    words.append(_BLAME[one.blame], look.bad if one.blame is Blame.WRONG_PUSH else "")
    if one.rating and one.blame in (Blame.WRONG_PUSH, Blame.WRONG_TILE, Blame.CLOSE_CALL):
        words.append_text(Text.assemble(", and ", choice_text(one.rating.best, look), " was best"))
    return words


def reason_line(rating: Rating, look: Look) -> Text:
    return with_chips(explanation_words(rating.why), look)


def grade_lines(rating: Rating, look: Look) -> list[Text]:
    """The verdict and, for any move but the best, how far it is behind and why."""
    if rating.grade is Grade.BEST:
        return [verdict(rating, look)]
    lost = f" ({losses(rating)})" if rating.worth_lost else ""
    return [verdict(rating, look).append(lost, look.muted), reason_line(rating, look)]


def short_round(name: str) -> str:
    """
    >>> short_round("South 4-1")
    'S4-1'
    """
    return name[0] + name.partition(" ")[2]


def costliest_row(review: Review, decision: RatedMove, look: Look) -> Text:
    rating = decision.rating
    mark = (f"{rating.grade.mark:<2}", grade_style(rating.grade, look))
    choices = Text(", not ").join(played_and_best(rating, look))
    lost = ladder_points(rating.worth_lost, review.standing)
    return Text.assemble(mark, f"{lost:>5} ", _where(review.game, decision.moment), choices)


def deal_in_row(game: Game, one: DealIn, look: Look) -> Text:
    style = look.bad if one.blame is Blame.WRONG_PUSH else look.muted
    return Text.assemble(("deal-in ", style), _where(game, one.moment), chip(one.tile, look), f"  {one.blame}")


def moment_words(game: Game, moment: Moment) -> str:
    return f"{game.round_name(moment.round)}, turn {moment.turn}"


def round_marks(game: Game) -> list[str]:
    """Each round's name for a chart's axis, such as `S4`."""
    return [short_round(game.round_name(number)).partition("-")[0] for number in range(len(game.endings))]


def _where(game: Game, moment: Moment) -> str:
    return f"{short_round(game.round_name(moment.round)):<5}turn {moment.turn:<3}"


def area_table(review: Review, look: Look) -> Table:
    def row(name: str, tally: Tally) -> list[Text | str]:
        counts = (
            Text(str(count), grade_style(grade, look) if count and grade > Grade.TASTE else "")
            for grade, count in zip(Grade, tally.grades, strict=True)
        )
        lost = ladder_points(tally.worth_lost, review.standing) if tally.worth_lost else ""
        return [name, str(tally.decisions), *counts, lost]

    rows = [row(area.capitalize(), tally) for area, tally in review.areas.items() if tally.decisions]
    return table(look, "|Moves>|Best>|Fine>|Inaccuracy>|Mistake>|Blunder>|Lost>", [*rows, row("In all", review.total)])


def lean_line(review: Review) -> Text:
    def words(lean: Lean) -> str:
        tally, name = review.leans[lean], _LEANINGS[lean]
        if not tally.faults:
            return f"no {name}"
        lost = ladder_points(tally.worth_lost, review.standing)
        return f"{name} lost {lost} in {counted(tally.faults, 'move', 'moves')}"

    return Text(f"Under threat: {words(Lean.PUSH)}; {words(Lean.FOLD)}.")


def round_grade(tally: Tally, standing: Standing, look: Look) -> Text:
    """The worst grade of the round, and all that it lost."""
    if not tally.faults:
        return Text("clean" if tally.decisions else "", look.good)
    return Text(f"{tally.worst.mark:<2} {ladder_points(tally.worth_lost, standing)}", grade_style(tally.worst, look))


def loss_chart(review: Review, rounds: Sequence[Tally], shown: int, look: Look, width: int, height: int) -> list[Text]:
    """A column for what each round lost, coloured by its worst grade. In the app, a click goes to that round."""
    most = max(tally.worth_lost for tally in rounds)
    pitch = min(max((width + 1) // len(rounds), 1), _WIDEST_COLUMN)
    tall = max(height - 2, 1)
    # Any loss at all gets the lowest block.
    shares = [max(one.worth_lost / most, 1 / (8 * tall)) if one.worth_lost else 0 for one in rounds]
    numbers = range(len(rounds))[max(shown + 1 - width, 0) :][:width]
    caption = f"Lost by round, {ladder_points(most, review.standing)} points at most" if most else "Nothing lost so far"
    lines = [shortened(Text(caption, look.muted), width)]
    marked = f"underline {look.accent}"
    for blocks in column_chart(shares, tall):
        bars = (
            clickable(
                (blocks[at] * max(pitch - 1, 1)).ljust(pitch),
                f"screen.round('{at + 1}')",
                grade_style(rounds[at].worst, look),
            )
            for at in numbers
        )
        lines.append(Text.assemble(*bars)[:width])
    names = {at: name for at, name in enumerate(round_marks(review.game)) if at in numbers}
    if pitch <= len(names[shown]):  # there is room to name only the round on show
        indent = min(pitch * numbers.index(shown), width - len(names[shown]))
        return [*lines, Text.assemble(" " * indent, (names[shown], marked))]
    axis = (Text.assemble((name, marked if at == shown else look.muted)) for at, name in names.items())
    return [*lines, Text(" " * (pitch - len(names[shown]))).join(axis)]


def ending_lines(game: Game, number: int, look: Look) -> list[Text]:
    """Each win's score sheet or the kind of draw, and who paid what."""
    endings = game.endings[number]
    if not endings:
        return [Text("The log has no result for this round.", look.muted)]
    view = Cursor.near(game, number).moment.view
    return [line for ending in endings for line in _ending(game, view, ending, look)]


def summary_lines(review: Review, look: Look) -> list[RenderableType]:
    game = review.game
    agreement = "" if review.agreement is None else f": {percent(review.agreement, 0)} of discards were the best"
    return [
        Text.assemble((game.log.names[game.seat], look.accent), f", {game.log.rules.title} rules{agreement}"),
        *(Text(f"! {problem}", look.bad) for problem in game.log.problems),
        Text(),
        area_table(review, look),
        lean_line(review),
        Text(f"Losses are in ladder points, for {standing_words(review.standing)}.", look.muted),
    ]


def report_lines(review: Review, look: Look) -> Iterator[RenderableType]:
    game = review.game
    yield from summary_lines(review, look)
    yield from (Text(), Text(COSTLIEST, "bold underline"))
    for one in review.costliest:
        yield from _decision_lines(game, one, look)
    if not review.costliest:
        yield Text(NONE_COSTLY)
    for title, grid in closing_tables(review, look).items():
        yield from (Text(), Text(title, "bold underline"), grid)


def closing_tables(review: Review, look: Look) -> dict[str, Table]:
    """The deal-ins, if there are any, and the rounds, each under its title."""
    game, tables = review.game, {}
    if deal_ins := review.deal_ins:
        rows = ((Text(_where(game, one.moment).rstrip(), look.accent), deal_in_words(one, look)) for one in deal_ins)
        tables["Deal-ins"] = table(look, "|", rows)
    rounds = (
        (
            Text(short_round(game.round_name(number)), look.accent),
            round_grade(tally, review.standing, look),
            Text("\n").join(ending_lines(game, number, look)),
        )
        for number, tally in enumerate(review.rounds)
    )
    grid = table(look, "||", rounds)
    grid.columns[0].no_wrap = grid.columns[1].no_wrap = True
    return {**tables, "Rounds": grid}


def _decision_lines(game: Game, decision: RatedMove, look: Look) -> Iterator[RenderableType]:
    moment, view = decision.moment, decision.moment.view
    yield Text.assemble((f"{moment_words(game, moment)}  ", "bold"), verdict(decision.rating, look))
    offer = f", {view.offer[1].label} on offer" if view.offer else ""
    dora = f", {dora_words(view)}" if view.dora else ""
    yield Text(f"  {view.hand}{offer}{dora}", look.muted)
    for text in filter(None, (reason_line(decision.rating, look), Text(losses(decision.rating), look.muted))):
        yield Padding.indent(text, 2)


def _ending(game: Game, view: TableView, ending: RoundEnd, look: Look) -> Iterator[Text]:
    """The seats are named as on the board. The headline of a win has the players' names too."""
    result, seats = ending.result, [view.name_of(seat) for seat in range(len(view.players))]
    if isinstance(result, NoWin):
        ready = [name for name, tenpai in zip(seats, result.tenpai or (), strict=False) if tenpai]
        tenpai = f"; tenpai: {', '.join(ready)}" if ready else ""
        yield Text.assemble((result.reason.value.capitalize(), "bold"), tenpai)
    else:
        names = [f"{name[:_NAME_WIDTH]} ({seat})" for name, seat in zip(game.log.names, seats, strict=True)]
        how = "by tsumo" if result.payer == result.seat else f"off {names[result.payer]}"
        won = Text.assemble((f"{names[result.seat]} wins {how}", "bold"))
        yield Text.assemble(won, ": ", score_headline(ending.score, look)) if ending.score else won
    if hand := ending.hand:
        held = hand.before_draw.concealed
        last = Text.assemble("  on ", chip(hand.drawn, look)) if hand.drawn else ""
        yield Text.assemble(chips(held, look), " " if hand.melds else "", meld_chips(hand.melds, look), last)
    if score := ending.score:
        yield Text(", ".join(name if score.yakuman else f"{name} {value}" for name, value in score.yaku))
        own = isinstance(result, Win) and result.seat == game.seat
        if own and score.han < 5 and not score.yakuman:
            yield fu_line(score, look)
    if any(result.deltas):
        paid = (f"{name} {delta:+,}" for name, delta in zip(seats, result.deltas, strict=True) if delta)
        yield Text("   ".join(paid), look.muted)
