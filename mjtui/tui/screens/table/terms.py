"""The Table screen's typed keys and terms, for `?`."""

TERMS = (
    ("3368m22448p167s1z", "the deal, in any order; it ends at 13 tiles, and the next tile is the dora indicator"),
    ("5m  0m", "a draw or a discard, for whoever the prompt names; no Enter is needed"),
    ("e u w n b f x", "one-key honours: east, south, west, north, white, green, red"),
    (".  r", "after a discard: it came from the draw; it declares riichi. Alone, . throws your own draw"),
    ("l k h j", "point at the right, across, the left or yourself; skipped turns become gaps"),
    ("-", "a discard that you missed"),
    ("L K H", "pour in that seat's whole pond: tiles with . and r, then Enter"),
    ("c35", "chi of the last discard with 3 and 5; in own-hand mode type its source first: h3m c24"),
    ("ko  koa  koo", "a pon by that seat, showing the red five, or an open kan; jo is your own pon"),
    ("g5m  d3p  t", "a closed or added kan, a new dora indicator, a pulled north"),
    ("backspace  =", "undo and redo"),
    (",5m6m", "turn the latest 5m into 6m; more commas before the 6m go further back"),
    ("left right", "go through the entries: type over one, i inserts, Delete removes, Enter returns"),
    (";", "retype your hand and keep the table"),
    ("Weight", "the share of strong players expected to make that choice"),
    ("EV", "expected points by the end of the hand, by self-draw alone; ~ is provisional"),
    ("Deal-in", "the estimated chance that somebody wins on the tile now; safe is said only when it is certain"),
    ("suji", "their own discards rule out a two-sided wait on it; half suji rules out one of two"),
    ("no chance, one chance", "all four, or three, of a tile that a two-sided wait on it needs are in sight"),
    ("early outside", "it lies outside a tile that they threw early"),
)
