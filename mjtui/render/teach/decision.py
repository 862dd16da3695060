"""A decision at a table as a question, and what is said of an answer."""

from rich.text import Text

from mjtui.render.explanation import move_name
from mjtui.render.look import Look
from mjtui.render.review import losses, played_and_best
from mjtui.render.teach.drills import right_or_not
from mjtui.render.tiles import with_chips
from mjtui.study.practice.decision import MarkedDecision, Problem
from mjtui.study.review import Kind


def problem_words(problem: Problem) -> str:
    rating = problem.rating
    if problem.push_and_fold:
        push, fold = (option.move.tiles[0].label for option in problem.push_and_fold)
        return f"Do you push with {push}, or fold with {fold}?"
    if problem.asks_safest:
        return "Which tile is safest? Type it, click it, or pick it and press Enter."
    if rating.kind is Kind.DISCARD:
        return "Which tile do you cut? Type it, click it, or pick it and press Enter."
    if rating.kind is Kind.RIICHI:
        return f"You cut {rating.option.move.tiles[0].label}. Do you declare riichi, or stay dama?"
    return "What do you do?"


def decision_title(marked: MarkedDecision, look: Look) -> Text:
    """`Not quite. You chose 3m, and Ea is best.`"""
    given, verdict = marked.given, right_or_not(marked.right, look)
    chosen, best = played_and_best(given, look)
    if pair := marked.problem.push_and_fold:
        chosen = Text.assemble("to push " if given.option is pair[0] else "to fold with ", chosen)
        best = Text.assemble("to push " if given.advised is pair[0] else "to fold with ", best)
    if marked.problem.asks_safest:
        return Text.assemble(verdict, _safety_words(marked, chosen, best))
    if given.option is given.advised and given.kind is Kind.DISCARD and not given.decision.best.move.discards:
        first = with_chips(move_name(given.decision.best.move), look)
        return Text.assemble(verdict, "You chose ", chosen, ", the best tile, though ", first, " is better.")
    if given.option is given.advised:
        return Text.assemble(verdict, "You chose ", chosen, ", the best answer.")
    if marked.right:
        return Text.assemble(verdict, "You chose ", chosen, ", which is about as good as ", best, ".")
    return Text.assemble(verdict, "You chose ", chosen, ", and the best answer is ", best, ".")


def _safety_words(marked: MarkedDecision, chosen: Text, best: Text) -> Text:
    if marked.given.option is marked.given.advised:
        return Text.assemble("You chose ", chosen, ", the safest tile.")
    if marked.right:
        return Text.assemble("You chose ", chosen, ", which is about as safe as ", best, ".")
    return Text.assemble("You chose ", chosen, ", and the safest tile is ", best, ".")


def game_note(problem: Problem, look: Look) -> Text:
    """What the mistake was, and what it cost."""
    if problem.mistake is None:
        return Text()
    return Text.assemble("in the game: ", played_and_best(problem.rating, look)[0], ", ", losses(problem.rating))
