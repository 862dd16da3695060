"""Every yaku, with its English name, its meaning and an example."""

from collections.abc import Mapping
from typing import NamedTuple

from mjtui.render.words import BONUSES

YAKUMAN = 13


class Yaku(NamedTuple):
    english: str
    closed: int
    open: int
    """Its han in an open hand: 0 if it needs a closed one."""
    meaning: str
    example: str = ""
    """The last concealed tile wins, for the South seat in the East round. Empty if any complete hand will do."""


YAKU: Mapping[str, Yaku] = {
    "riichi": Yaku(
        "ready bet",
        1,
        0,
        "Declare that your closed hand is ready, and bet 1,000 points. The hand can no longer change.",
    ),
    "menzen tsumo": Yaku("closed self-draw", 1, 0, "Draw the winning tile yourself."),
    "tanyao": Yaku("all simples", 1, 1, "Only 2 to 8: no 1, 9 or honour.", "234m567p23455s68s7s"),
    "pinfu": Yaku(
        "all runs",
        1,
        0,
        "Four runs, a pair that is no dragon or wind of yours or the round's, and a two-sided wait.",
        "123m567p23499s78s6s",
    ),
    "iipeikou": Yaku("twin runs", 1, 0, "The same run twice.", "112233m567p99s68s7s"),
    "white dragon": Yaku("white dragon", 1, 1, "Three white dragons.", "567p23499s78s6s(p5z1)"),
    "green dragon": Yaku("green dragon", 1, 1, "Three green dragons.", "567p23499s78s6s(p6z1)"),
    "red dragon": Yaku("red dragon", 1, 1, "Three red dragons.", "567p23499s78s6s(p7z1)"),
    "seat wind": Yaku("seat wind", 1, 1, "Three of your seat's wind.", "567p23499s78s6s(p2z1)"),
    "round wind": Yaku("round wind", 1, 1, "Three of the round's wind.", "567p23499s78s6s(p1z1)"),
    "ippatsu": Yaku("one shot", 1, 0, "Win within one turn of your riichi, before any call."),
    "haitei": Yaku("last draw", 1, 1, "Win on the last tile of the wall."),
    "houtei": Yaku("last discard", 1, 1, "Win on the last discard of the round."),
    "rinshan": Yaku("after a kan", 1, 1, "Win on the tile drawn after your kan."),
    "chankan": Yaku("robbing a kan", 1, 1, "Win on the tile that another player adds to a pon."),
    "double riichi": Yaku("first-turn ready bet", 2, 0, "Declare riichi with your first discard, before any call."),
    "chiitoitsu": Yaku("seven pairs", 2, 0, "Seven different pairs.", "1144m2277p3399s44z"),
    "sanshoku": Yaku("three-suit run", 2, 1, "The same run in all three suits.", "123m123p12399s68s7s"),
    "ittsu": Yaku("straight", 2, 1, "123, 456 and 789 in one suit.", "123456789m99s68s7s"),
    "chanta": Yaku("outside hand", 2, 1, "A 1, 9 or honour in every set and in the pair.", "123m789p123s44z79s8s"),
    "toitoi": Yaku("all triplets", 2, 2, "Four triplets or kans.", "444p99s777s(p2m1)(p8p1)"),
    "sanankou": Yaku(
        "three concealed triplets", 2, 2, "Three triplets that you drew yourself.", "222m444p777s99s13p2p"
    ),
    "sanshoku doukou": Yaku(
        "three-suit triplet", 2, 2, "The same triplet in all three suits.", "222s99p68s7s(p2m1)(p2p1)"
    ),
    "sankantsu": Yaku("three kans", 2, 2, "Three kans.", "99p68s7s(k2m1)(k3p1)(k4s1)"),
    "shousangen": Yaku(
        "little three dragons", 2, 2, "Two triplets of dragons and a pair of the third.", "123m77z68s7s(p5z1)(p6z1)"
    ),
    "honroutou": Yaku("terminals and honours", 2, 2, "Only 1s, 9s and honours.", "111p44z999s(p1m1)(p3z1)"),
    "honitsu": Yaku("half flush", 3, 2, "One suit and honours.", "123345m333z44z68m7m"),
    "junchan": Yaku("pure outside hand", 3, 2, "A 1 or 9 in every set and in the pair.", "123m78911p123s79s8s"),
    "ryanpeikou": Yaku("double twin runs", 3, 0, "Two runs, each of them twice.", "112233m556677p44z"),
    "renhou": Yaku("hand of man", 5, 0, "Win on a discard before your first draw. Only tournament rules count it."),
    "chinitsu": Yaku("full flush", 6, 5, "One suit only.", "123345999m55m68m7m"),
    "kokushi": Yaku(
        "thirteen orphans",
        YAKUMAN,
        0,
        "One of each 1, 9 and honour, and a second of any of them.",
        "119m19p19s1234567z",
    ),
    "suuankou": Yaku(
        "four concealed triplets", YAKUMAN, 0, "Four triplets that you drew yourself.", "222m444888p777s99s"
    ),
    "daisangen": Yaku(
        "big three dragons", YAKUMAN, YAKUMAN, "Triplets of all three dragons.", "99p68s7s(p5z1)(p6z1)(p7z1)"
    ),
    "shousuushii": Yaku(
        "little four winds",
        YAKUMAN,
        YAKUMAN,
        "Three triplets of winds and a pair of the fourth.",
        "44z68s7s(p1z1)(p2z1)(p3z1)",
    ),
    "daisuushii": Yaku("big four winds", YAKUMAN, YAKUMAN, "Triplets of all four winds.", "99p444z(p1z1)(p2z1)(p3z1)"),
    "tsuuiisou": Yaku("all honours", YAKUMAN, YAKUMAN, "Only winds and dragons.", "11122z555z666z(p3z1)"),
    "chinroutou": Yaku("all terminals", YAKUMAN, YAKUMAN, "Only 1s and 9s.", "111p99m999s(p1m1)(p9p1)"),
    "ryuuiisou": Yaku(
        "all green", YAKUMAN, YAKUMAN, "Only the 2, 3, 4, 6 and 8 of bamboo, and green dragons.", "223344s666s66z(p8s1)"
    ),
    "chuuren": Yaku(
        "nine gates", YAKUMAN, 0, "1112345678999 in one suit, and any other tile of it.", "1112245678999m3m"
    ),
    "suukantsu": Yaku("four kans", YAKUMAN, YAKUMAN, "Four kans.", "99p(k2m1)(k3p1)(k4s1)(k5s)"),
    "tenhou": Yaku("hand of heaven", YAKUMAN, 0, "As dealer, be dealt a complete hand."),
    "chiihou": Yaku("hand of earth", YAKUMAN, 0, "Win on your first draw, before any call."),
}


def yaku_title(name: str) -> str:
    """
    >>> yaku_title("tanyao"), yaku_title("red dragon")
    ('tanyao (all simples)', 'red dragon')
    """
    english = BONUSES.get(name) or YAKU[name].english
    return name if name in english else f"{name} ({english})"
