"""`mjtui review`: one seat's decisions in a replay, rated."""

from mjtui.cli.command import Json, Launch, Option, Request, Subcommand
from mjtui.core.errors import MjtuiError
from mjtui.logs import Log, open_log
from mjtui.render.review import report_lines
from mjtui.store.paths import cache_dir
from mjtui.study.review import Grade, Kind, Review, open_game, pick_seat, review
from mjtui.study.review.summary import Decision


def _open(request: Request) -> tuple[Log, int]:
    if "player" in request and "seat" in request:
        raise MjtuiError("give a player or a seat, not both")
    log = open_log(request.text("file"), cache_dir())
    number = request.whole("seat", 0, 3) if "seat" in request else None
    seat = pick_seat(log, request.text("player") if "player" in request else number)
    if seat is None:
        seats = ", ".join(f"{number} {name}" for number, name in enumerate(log.names))
        raise MjtuiError(f"whose game is it? Give --player NAME or --seat N: {seats}")
    return log, seat


def _launch(request: Request) -> Launch:
    seat = [f"seat {_open(request)[1]}"] if "player" in request or "seat" in request else []
    return Launch("review", (f"open {request.text('file')}", *seat))


def _decision_json(found: Review, decision: Decision) -> Json:
    moment, rating = decision.moment, decision.rating
    figures = {
        "shanten_lost": rating.shanten_lost,
        "tiles_lost": rating.tiles_lost,
        "points_lost": rating.points_lost,
        "danger_added": rating.danger_added,
        "loss": rating.loss,
    }
    return {
        "round": found.game.round_name(moment.round),
        "round_index": moment.round,
        "turn": moment.turn,
        "hand": str(moment.view.hand),
        "played": str(rating.played),
        "best": str(rating.best),
        "grade": rating.grade.word,
        "why": rating.why,
        "weight": rating.weight,
        "area": rating.area.value,
        **(figures if rating.kind is Kind.DISCARD else {}),
    }


def _to_json(found: Review) -> Json:
    lists = {"discards": Kind.DISCARD, "riichi": Kind.RIICHI, "calls": Kind.CALL}
    return {
        "seat": found.game.seat,
        "player": found.game.log.names[found.game.seat],
        "agreement": found.agreement,
        **{name: [_decision_json(found, one) for one in found.decisions(kind)] for name, kind in lists.items()},
        "summary": {
            area.value: {**{grade.word: summary.grades[grade] for grade in Grade}, "loss": summary.loss}
            for area, summary in found.areas.items()
        },
        "scores": found.scores,
        "problems": found.game.log.problems,
    }


COMMAND = Subcommand(
    options=(
        Option("file", "a replay, a saved table, a Tenhou link or id, or demo", positional=True, is_path=True),
        Option("player", "whose decisions, by name"),
        Option("seat", "or by seat, 0 for the first dealer (default: the one that the link or file names)"),
    ),
    examples=("review demo --seat 0", "review game.mjlog --player NAME > report.txt", "review game.mjlog --open"),
    run=lambda request: review(open_game(*_open(request))),
    to_json=_to_json,
    to_text=report_lines,
    launch=_launch,
)
