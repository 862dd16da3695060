"""An explanation in whole sentences."""

from collections.abc import Iterable

from rich.text import Text

from mjtui.analysis.explanation import Explanation, Point, Reason, RonPrice
from mjtui.core.game.choices import Choice
from mjtui.core.tiles import PLAIN, WIND_NAMES, labels
from mjtui.render.look import Look
from mjtui.render.text import ordinal, percent
from mjtui.render.tiles import with_chips
from mjtui.render.words import JAPANESE, Words

# No sentence begins with No, So or We, which `with_chips` would take for tiles.
SENTENCES = {
    Point.WINS_NOW: "{better} wins the hand now, for {ours:,} points.",
    Point.IN_RIICHI: "You are in riichi, so there is no other tile to throw.",
    Point.ONLY_MOVE: "The rules allow no other move.",
    Point.WIN_ENDS_GAME: "{worse} would end the game with you {place}.",
    Point.NOT_LIABLE: "{worse} may give {opponent} a yakuman, and you are liable if they call it.",
    Point.DROPPED_SUIT: "{better} throws a tile of the suit that you drop, and those must go first.",
    Point.MORE_POINTS_ALONE: "{better} has more expected points than {worse}: {ours:,} against {theirs:,}.",
    Point.NO_WAY_TO_FAN: "{worse} leaves no near way to {ours} fan.",
    Point.NEARER_WITH_FAN: "With enough fan, {better} leaves you {our_distance}, and {worse} {their_distance}.",
    Point.FIRST_ANYWAY: "Any ron already ends the game with you in 1st, so riichi gains nothing.",
    Point.FURITEN_RIICHI: "You are furiten, so a riichi could win only by tsumo.",
    Point.DEAD_RIICHI: "Every winning tile is gone, so a riichi could never win.",
    Point.WAIT_IN_POND: "Your wait on {tiles} is in {opponent}'s pond, so others may throw it unless you declare.",
    Point.DEAR_ALREADY: "The hand is worth at least {ours:,} already, and riichi would warn the others.",
    Point.FEW_DRAWS: "Too few draws are left to bet 1,000 points on a riichi.",
    Point.FREE_TO_FOLD: "Without riichi you can still fold against {opponent}.",
    Point.LEADING: "You lead and have a yaku, and without riichi you can still defend.",
    Point.NARROW_WAIT: "The wait is narrow, with {ours} left, and without riichi it can still improve.",
    Point.HAS_YAKU: "{better} leaves you a yaku to {ron} with, and {worse} does not.",
    Point.YAKU_IN_SIGHT: "{worse} leaves no yaku in sight, and a hand cannot win without one.",
    Point.NOT_FURITEN: "{better} avoids furiten, while after {worse} you could not ron.",
    Point.NOT_DEAD: "{worse} leaves a hand whose useful tiles are all gone.",
    Point.TENPAI_FOR_THE_DRAW: "{better} has you tenpai as the wall runs out, and {worse} does not.",
    Point.NEARER: "{better} leaves you {our_distance}, while {worse} leaves you {their_distance}.",
    Point.SAFE_IN_POND: "{better} is safe against {opponent}, who threw {tiles}, while {worse} risks {their_risk}.",
    Point.SAFE_PASSED: "{better} is safe against {opponent}, who let {tiles} pass, while {worse} risks {their_risk}.",
    Point.SAFER: "{better} is safer than {worse}: a risk of {our_risk} against {their_risk}.",
    Point.NO_DISCARD: "{worse} means throwing {tiles} next, at a risk of {their_risk}.",
    Point.YAKU_ON_EVERY_WAIT: "{better} has a yaku on every wait, while {worse} has none on {tiles}.",
    Point.WAIT_LACKS_YAKU: "{worse} leaves no yaku for a win on {tiles}.",
    Point.VALUE_PAIR: "{better} keeps your {tiles} together, and three of them are a yaku.",
    Point.EXTRA_DRAW: "{better} brings an extra draw and a chance of more dora, without a step back.",
    Point.KAN_HELPS_THREAT: "{worse} turns a new dora, which may help {opponent}.",
    Point.TILES_TO_DEFEND: "{worse} leaves you fewer tiles to defend with against {opponent}.",
    Point.NO_NEARER: "{worse} brings the hand no nearer to {ready}.",
    Point.STAYS_CLOSED: "{better} keeps the hand closed, while {worse} rules out riichi.",
    Point.MORE_WINNING_TILES: "{better} waits on more tiles than {worse}: {ours} against {theirs}.",
    Point.MORE_TILES: "{better} leaves more useful tiles than {worse}: {ours} against {theirs}.",
    Point.MORE_ON_A_DISCARD: "{better} leaves more tiles that need no {tsumo} than {worse}: {ours} against {theirs}.",
    Point.MORE_DORA: "{better} leaves you more dora than {worse}: {ours} against {theirs}.",
    Point.PAYS_MORE: "{better} pays more than {worse}: at best {ours:,} against {theirs:,}.",
    Point.RIICHI_HAN: "Riichi adds a han and a chance of ura dora.",
    Point.FREE_TO_CHANGE: "Without riichi you can still change the hand, or defend.",
    Point.KAN_TOO_EARLY: "{worse} gives the others a new dora too, before you are tenpai.",
    Point.VALUE_TILE: "{better} keeps {tiles}, which is a yaku if you collect three.",
    Point.HARDER_TO_PAIR: "{better} gives up the honour that has fewer copies left: {ours} against {theirs}.",
    Point.LONE_HONOUR: "{better} gives up a lone honour, which no run can use.",
    Point.SPARE_SAFE_TILE: "{better} keeps {tiles}, which will be almost safe to throw later.",
    Point.BETTER_FOR_YAKU: "{better} is better than {worse} for {yaku}.",
    Point.MORE_WAYS: "{better} leaves more ways to finish the hand than {worse}.",
    Point.LESS_OFTEN_LAST: "{better} should end last less often than {worse}: {our_chance} against {their_chance}.",
    Point.MORE_OFTEN_FIRST: "{better} should end in 1st more often than {worse}: {our_chance} against {their_chance}.",
    Point.SELDOM_WINS: "If you play on, your chance to win this hand is only about {their_chance}.",
    Point.PLAYS_ON: "{worse} would give up a chance to win of about {our_chance}.",
    Point.WINS_MORE: "{better} should win more often than {worse}: {our_chance} against {their_chance}.",
    Point.DEALS_IN_LESS: "{better} should deal in less often than {worse}: {our_chance} against {their_chance}.",
    Point.BIGGER_HAND: "{better} should lead to a bigger hand than {worse}.",
    Point.AS_WIDE: "{better} leaves as many useful tiles as {worse}, so either will do.",
    Point.EITHER: "{better} is worth about the same as {worse}, so either will do.",
    Point.USUAL: "Strong players tend to prefer {better} to {worse} at tables like this.",
    Point.ESTIMATED: "{better} is estimated to be worth more than {worse} in the long run.",
    Point.LIABLE: "Beware that {tiles} may give {opponent} a yakuman, and you are liable if they call it.",
    Point.FURITEN: "You are then furiten, so only a tsumo wins.",
    Point.FURITEN_FOR_A_TURN: "You are then furiten until your next turn.",
    Point.DEAD_WAIT: "Every winning tile is gone.",
    Point.NO_RON: "The wait has no yaku for a {ron}.",
    Point.NO_RON_ON: "There is no yaku for a {ron} on {tiles}.",
    Point.TSUMO_YAKUMAN: "A tsumo on {tiles} is a yakuman.",
    Point.HEADING_FOR: "The hand is heading for {yaku}.",
    Point.NO_YAKU_IN_SIGHT: "The hand has no yaku in sight.",
}
_NAMES = {
    "cut": "cutting {tiles}",
    "riichi": "riichi with {tiles}",
    "chi": "the {words.chi} with {tiles}",
    "pon": "the {words.pon}",
    "kan": "the {words.kan} of {tiles}",
    "north": "pulling the north",
    "pass": "passing",
    "ron": "the ron",
    "tsumo": "the tsumo",
    "abort": "aborting",
}
_TWINS = {"cut": "dama", "riichi": "riichi"}


def explanation_line(found: Explanation, words: Words, look: Look) -> Text:
    return with_chips(explanation_words(found, words), look)


def explanation_words(found: Explanation, words: Words = JAPANESE, *, move_is_said: bool = False) -> str:
    """The reason, and then the rest. `move_is_said` is for after a headline that names the better move."""
    return " ".join(explanation_sentences(found, words, move_is_said=move_is_said))


def explanation_sentences(found: Explanation, words: Words = JAPANESE, *, move_is_said: bool = False) -> list[str]:
    better, worse = found.better, found.worse
    names = {"better": _name(better, worse, words), "worse": _name(worse, better, words)}
    if move_is_said:
        names["better"] = "it"
    prices = [_prices(found.prices)] if found.prices else []
    return [reason_words(found.reason, words, **names), *prices, *(reason_words(note, words) for note in found.notes)]


def reason_words(reason: Reason, words: Words = JAPANESE, better: str = "", worse: str = "") -> str:
    """
    >>> reason_words(Reason(Point.MORE_TILES, 19, 15), better="it", worse="cutting 4s")
    'It leaves more useful tiles than cutting 4s: 19 against 15.'
    """
    sentence = SENTENCES[reason.point].format(
        better=better,
        worse=worse,
        ours=reason.ours,
        theirs=reason.theirs,
        our_distance=words.distance(int(reason.ours)),
        their_distance=words.distance(int(reason.theirs)),
        our_risk=percent(reason.ours),
        their_risk=percent(reason.theirs),
        our_chance=percent(reason.ours, 0),
        their_chance=percent(reason.theirs, 0),
        place=ordinal(reason.place),
        tiles=_labels(reason.kinds),
        opponent=WIND_NAMES[reason.wind],
        yaku=" and ".join(reason.yaku),
        ready=words.ready,
        ron=words.ron,
        tsumo=words.tsumo,
    )
    return sentence[0].upper() + sentence[1:]


def move_name(move: Choice, words: Words = JAPANESE) -> str:
    return _NAMES[move.verb].format(tiles=labels(move.tiles), words=words)


def _name(move: Choice, other: Choice, words: Words) -> str:
    if move.discards and other.discards and move.tiles == other.tiles:
        return _TWINS[move.verb]
    return move_name(move, words)


def _prices(prices: Iterable[RonPrice]) -> str:
    each = (f"{price.points:,} on {_labels(price.kinds)} ({', '.join(price.yaku)})" for price in prices)
    return f"A ron pays {', '.join(each)}."


def _labels(kinds: Iterable[int]) -> str:
    return labels(PLAIN[kind] for kind in kinds)
