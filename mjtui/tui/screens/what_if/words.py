"""What the editor says: the name of each field, how to fill it in, and its terms for `?`."""

from typing import NamedTuple

from mjtui.render.felt import BOARD_TERMS


class FieldWords(NamedTuple):
    button: str
    label: str
    help: str
    """One line of 78 cells at most."""


_POND = "From the first on. After a tile: . from the draw, r riichi. A - is unknown."
_MELDS = "(p5z2) pon from their 1 right, 2 across or 3 left; (456m0) chi; (k5z) kan"

FIELD_WORDS = {
    "hand": FieldWords("Hand", "your hand", "Tiles as 3m 0p Ea Wh or 345m, then melds: (p5z2) pon, (456m0) chi"),
    "draw": FieldWords(
        "Draw", "your draw", "The tile that you have just drawn. It is your turn when you hold 14 tiles."
    ),
    "dora": FieldWords("Dora", "dora indicators", "The indicators, not the dora: 3p makes 4p the dora."),
    "turn": FieldWords("Turn", "turn", "The ponds grow or shrink at their start, and the wall follows."),
    "riichi": FieldWords(
        "Riichi", "in riichi", "me, right, across, left or a wind, and with which discard: across 7, East"
    ),
    "scores": FieldWords(
        "Scores", "scores", "Yours, then right, across and left, as 31000 or 31.0. Empty if not known."
    ),
    "discards": FieldWords("Me", "your pond", _POND),
    "right": FieldWords("Right", "{seat}'s pond", _POND),
    "across": FieldWords("Across", "{seat}'s pond", _POND),
    "left": FieldWords("Left", "{seat}'s pond", _POND),
    "right_melds": FieldWords("Right", "{seat}'s melds", _MELDS),
    "across_melds": FieldWords("Across", "{seat}'s melds", _MELDS),
    "left_melds": FieldWords("Left", "{seat}'s melds", _MELDS),
    "round": FieldWords("Round", "round", "E1 to S4 and on: S4 is the last round of a hanchan."),
    "seat": FieldWords("Seat", "your wind", "E, S, W or N. East deals."),
    "honba": FieldWords("Honba", "honba", "The repeat counters."),
    "sticks": FieldWords("Sticks", "sticks", "All riichi sticks on the table. The leader's score makes up a change."),
    "wall": FieldWords("Wall", "draws left", "Empty for what the ponds leave of the wall."),
    "seen": FieldWords("Seen", "other tiles seen", "Tiles that you have seen, but that are in no pond here."),
    "marks": FieldWords(
        "Marks", "marks", "on: a discard without . came from the hand. mine: only yours. off: unknown."
    ),
    "length": FieldWords("Length", "length", "east or hanchan, which says what the last round is."),
    "rules": FieldWords("Rules", "rules", "tenhou, majsoul, tenhou3, another riichi rule set, or your own."),
    "ladder": FieldWords(
        "Ladder", "ladder", "What you play for, as tenhou 4d or majsoul master1. Empty for your setting."
    ),
}
"""In the order of the bar."""
HEADINGS = {"hand": "What if:", "discards": "pond:", "right_melds": "melds:", "round": "game:", "wall": "more:"}
"""What the bar says before the first field of a group."""

WELCOME = (
    "Describe a position, such as a problem from a book, and get the advice.",
    "",
    "Type the hand, as in 23406m345p468s77z8s, and press Enter. Tab then goes through the rest of the table: the "
    "dora, the turn, each riichi, the scores, the ponds and the melds. Give only what you know.",
    "",
    "Ctrl+T in Review, at the Table, in a game or in a drill brings that whole table here. "
    "A copied position opens wherever you paste it.",
)

TERMS = (
    ("fields", "Tab or a click picks one. Type, and Enter sets it. Ctrl+U empties the line, and Esc puts it back."),
    ("5m.  5mr", "in a pond: thrown from the draw; declared riichi"),
    ("5m>  5m?", "in a pond: called for a meld; thrown at a time that is not known"),
    ("-  g5m  t", "in a pond: an unknown discard; a closed or added kan made then; a pulled north"),
    ("a short pond", "is taken to lack its first discards, and its tiles are safe only against their thrower"),
    ("(456m0)", "a chi. The last digit is the place of the called tile: 0, 1 or 2"),
    ("(p5z2) (k5z2) (s5z2)", "a pon, an open kan and an added kan, from the caller's 1 right, 2 across or 3 left"),
    ("(k5z)", "a closed kan"),
    *BOARD_TERMS,
)
