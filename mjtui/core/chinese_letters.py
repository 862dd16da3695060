"""The letters that stand for tiles under Chinese rules, and for something else or nothing under riichi rules."""

import re

from mjtui.core.errors import NotationError

_HONOURS = dict(zip("eswnpfc", "东南西北白发中", strict=True))
_CODES = {
    **{f"{letter}{rank}": f"{rank}{suit}" for letter, suit in zip("wbt", "mps", strict=True) for rank in range(1, 10)},
    **{f"f{wind}": f"{wind}z" for wind in range(1, 5)},
    **{f"j{dragon}": f"{8 - dragon}z" for dragon in range(1, 4)},
}
"""Botzone's. Its dragons run red, green, white."""

_PART = re.compile(
    r"\([^()]*\)?"
    r"|(?P<code>[wbtfjh][0-9])(?![0-9mpsz萬万筒饼餅索条條])"
    r"|[0-9][0-9 r]*(?P<suit>[mpszwbt])"
    r"|(?P<name>ea|so|wh|no|gr|rd)|(?P<we>we)|(?P<letter>[eswnpfc])"
)


def respell(folded: str, typed: str) -> str:
    """A folded text in the common notation, with every character in its place. `typed` has the letters' case.

    >>> respell("eec 123w b4 j1", "EEC 123w B4 J1")
    '东东中 123m 4p 7z'
    """
    parts, text = list(_PART.finditer(folded)), list(folded)
    used = {part.lastgroup for part in parts}
    suits = _pinyin_suits({part["suit"] for part in parts})
    # In F1W2W the last W may be a suit, and then F is a dragon and no wind's code.
    doubtful = "wf" if any(part["code"] and folded.startswith("w", part.end()) for part in parts) else ""
    for part in parts:
        start, end = part.span()
        if part["code"]:
            text[start:end] = _coded(part["code"], start)
        elif part["suit"]:
            text[end - 1] = suits.get(part["suit"], part["suit"])
        elif part["letter"] and part["letter"] not in doubtful:
            text[start] = _HONOURS[part["letter"]]
        elif part["we"] and typed[start:end] != "We":
            if ("name" in used) == ("letter" in used):
                raise NotationError("WE may be West, or West and East: type We for the one, or W E for the two", start)
            if "letter" in used:
                text[start:end] = _HONOURS["w"] + _HONOURS["e"]
    return "".join(text)


def _coded(code: str, at: int) -> str:
    if code.startswith("h"):
        raise NotationError(f"{code.upper()} is a flower: leave it out, and give the number of flowers", at)
    if code not in _CODES:
        raise NotationError(f"{code.upper()} is no tile: W, B and T run from 1 to 9, F to 4 and J to 3", at)
    return _CODES[code]


def _pinyin_suits(used: set[str]) -> dict[str, str]:
    """b may be bing or bamboo, and t tiao or tong. Each is read only where the other suits tell which."""
    suits = {"w": "m"}
    if "b" in used and used & {"w", "t"}:
        suits |= {"b": "p", "t": "s"}
    elif used >= {"w", "s"} and "p" not in used:
        suits["t"] = "p"
    return suits
