"""The game's terms, for the app's help and the manual."""

from collections.abc import Callable
from typing import NamedTuple

from mjtui.core.rules import Rules


class Term(NamedTuple):
    name: str
    meaning: str
    applies: Callable[[Rules], object]


def _always(rules: Rules) -> bool:
    return True


def _japanese(rules: Rules) -> bool:
    return rules.scored


def _chinese(rules: Rules) -> bool:
    return not rules.scored


TERMS = (
    Term(
        "set",
        "Three alike (a triplet), four alike, or three in a row in one suit (a run). Most winning hands are four "
        "sets and a pair.",
        _always,
    ),
    Term("partial set", "Two tiles that one more would make a set.", _always),
    Term("block", "A set, a partial set or a pair. A winning hand grows from five.", _always),
    Term(
        "honours",
        "The four winds (Ea So We No) and the three dragons (Wh Gr Rd). They make no runs.",
        lambda rules: rules.honours,
    ),
    Term("terminals", "The 1s and 9s.", _always),
    Term("meld", "A set laid on the table. One made with another player's discard opens your hand.", _always),
    Term("wait", "A tile that would complete your hand.", _always),
    Term("cut", "To discard. Screens say cut or throw.", _always),
    Term("pond", "The tiles that a player has discarded, in order.", _always),
    Term("dealer", "The player in the East seat, who draws first.", _always),
    Term("deal in", "To discard the tile that another player wins on.", _always),
    Term("tenpai", "Ready: one tile from a win.", _japanese),
    Term("shanten", "How many tiles you must swap to be ready. 1-shanten is one step from tenpai.", _japanese),
    Term("tiles (ukeire)", "How many unseen tiles would bring your hand a step nearer.", _japanese),
    Term("yaku", "A pattern or a feat that scores. A hand needs at least one to win.", _japanese),
    Term(
        "value tile (yakuhai)",
        "A dragon, your seat's wind or the round's wind. A triplet of one is a yaku, even in an open hand.",
        _japanese,
    ),
    Term("han", "What yaku and dora are worth. Each han doubles the points, up to a limit.", _japanese),
    Term(
        "fu",
        "Small points for triplets, the wait and the way of winning. With the han, they set the value of a hand "
        "under 5 han.",
        _japanese,
    ),
    Term(
        "dora",
        "A bonus tile, worth one han each. It is no yaku. It is the tile after the indicator shown on the wall.",
        _japanese,
    ),
    Term("ura dora", "More dora, under the indicators, that count only for a win in riichi.", _japanese),
    Term("red five", "A five that is also a dora. It is typed 0 or r5.", lambda rules: rules.red_fives),
    Term("riichi", "Declaring that your closed hand is ready, for a bet of 1,000 points. It is a yaku.", _japanese),
    Term("dama (quiet)", "Staying ready without declaring riichi.", _japanese),
    Term("ron", "A win on another player's discard. That player pays it all.", _japanese),
    Term("tsumo", "A win on your own draw. Every other player pays a share.", _japanese),
    Term(
        "chi",
        "Taking the discard of the player on your left, to finish a run.",
        lambda rules: rules.scored and rules.chi,
    ),
    Term("pon", "Taking any player's discard, to finish a triplet.", _japanese),
    Term("kan", "Four alike, laid down as one set. You draw an extra tile, and a new dora is shown.", _japanese),
    Term(
        "furiten",
        "You may not win by ron if you have discarded any tile that you wait on, or have just let one pass. Tsumo "
        "is still allowed.",
        _japanese,
    ),
    Term(
        "mangan",
        "The first limit on a hand's value: 8,000 points, or 12,000 for the dealer. Haneman, baiman, sanbaiman and"
        " yakuman are 1.5, 2, 3 and 4 times that.",
        _japanese,
    ),
    Term("honba", "A counter added after a drawn round or a dealer's win. Each adds to the next win.", _japanese),
    Term(
        "expected points (EV)",
        "The chance of a win times what it pays, if you drew alone to the end of the round.",
        _japanese,
    ),
    Term("safe tile (genbutsu)", "A tile that a player cannot ron, because it would be furiten.", _japanese),
    Term(
        "suji",
        "A tile three away from one that a player discarded. A two-sided wait on both would be furiten, so it is "
        "safer. A 4, 5 or 6 has two sides: half suji covers one, and double suji both.",
        _japanese,
    ),
    Term("live honour", "An honour that is in no pond or meld, so that a player may well hold a pair.", _japanese),
    Term(
        "one chance",
        "Three copies of a tile are in sight, so a two-sided wait that needs it is unlikely. With all four it is no "
        "chance.",
        _japanese,
    ),
    Term("push", "To go on with your hand against a threat, though the tile may deal in.", _japanese),
    Term("fold", "To give up your hand and throw safe tiles.", _japanese),
    Term("noten", "Not ready. When the wall runs out, those who are noten pay those who are tenpai.", _japanese),
    Term("stick", "The 1,000 points bet on a riichi. The next winner takes all the sticks on the table.", _japanese),
    Term(
        "abortive draw", "A round that ends early with no winner, as when all four players declare riichi.", _japanese
    ),
    Term(
        "nagashi mangan",
        "A mangan for discarding only 1s, 9s and honours to the end of the wall, with none called.",
        _japanese,
    ),
    Term("liability", "Whoever feeds the last set of some yakuman pays for that hand, in whole or in half.", _japanese),
    Term("hanchan", "A game of an East round and a South round, in each of which everyone deals.", _japanese),
    Term("uma", "Points added or taken away for each place at the end of a game.", _japanese),
    Term("oka", "A bonus for first place, made of what everyone paid in at the start.", _japanese),
    Term(
        "ladder points",
        "The rank points that an online game pays for your final place. Advice and reviews are measured in them.",
        _japanese,
    ),
    Term("dan", "An upper rank on Tenhou, from 1 dan to 10 dan. The kyu ranks come before it.", _japanese),
    Term("R", "Tenhou's rating, which rises and falls with your places.", _japanese),
    Term("Houou", "Tenhou's top room, for players of 7 dan and R2000 or more.", _japanese),
    Term("ready", "One tile from a win (听牌).", _chinese),
    Term("tiles from ready", "How many tiles you must swap to be ready.", _chinese),
    Term("tiles", "How many unseen tiles would bring your hand a step nearer.", _chinese),
    Term(
        "chow",
        "A run, or taking the discard of the player on your left to finish one (吃).",
        lambda rules: not rules.scored and rules.chi,
    ),
    Term("pung", "A triplet, or taking any player's discard to finish one (碰).", _chinese),
    Term("kong", "Four alike, laid down as one set (杠). You draw an extra tile.", _chinese),
    Term("self-draw", "A win on your own draw (自摸).", _chinese),
    Term("fan", "What each pattern is worth (番). A win needs 8, without flowers.", lambda rules: rules.minimum_fan),
    Term("knitted tiles", "147 in one suit, 258 in another and 369 in the third.", lambda rules: rules.knitted),
    Term(
        "suit to drop",
        "The suit that you declare at the start (定缺). You cannot win while you hold any of it.",
        lambda rules: rules.void_suit,
    ),
    Term(
        "scoring",
        "These rules are not scored here, because their scoring differs from table to table.",
        lambda rules: not rules.scored and not rules.minimum_fan,
    ),
)
