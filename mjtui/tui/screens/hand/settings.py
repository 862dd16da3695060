"""The Hand screen's commands that change the hand's surroundings."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from mjtui.core.hand import check_copies, format_tiles
from mjtui.core.notation import parse_suit, parse_tile, parse_tiles, parse_wind
from mjtui.core.numbers import parse_whole
from mjtui.core.position import LAST_TURN, MAX_COUNTERS, check_indicators
from mjtui.core.tiles import Tile
from mjtui.tui.commands import Command

if TYPE_CHECKING:
    from mjtui.tui.screens.hand.page import HandPage

_FLAGS = (
    ("tsumo", "t", "win by tsumo or by ron"),
    ("ippatsu", "i", "win within a turn of riichi"),
    ("rinshan", "a", "win on the tile after a kan or north"),
    ("chankan", "g", "win by robbing a kan"),
    ("last_tile", "l", "win on the last draw or discard"),
    ("first_turn", "f", "win before any discard or call"),
)


def setting_commands(page: "HandPage") -> list[Command]:
    return [*_tile_commands(page), *_table_commands(page), *_win_commands(page)]


def _tile_commands(page: "HandPage") -> list[Command]:
    def tiles(name: str, field: str, help: str, key: str = "", hint: str = "") -> Command:
        def run(text: str) -> None:
            listed = parse_tiles(text)
            check_copies(listed)
            if field in ("indicators", "ura"):
                check_indicators(listed)
            _set(page, field, listed)

        def current() -> str:
            listed: tuple[Tile, ...] = getattr(page.sheet, field)
            return format_tiles(listed)

        return Command(name, help, run, key, "TILES", hint, current)

    return [
        tiles("dora", "indicators", "the dora indicators, as they lie on the wall", "d", "dora"),
        tiles("seen", "seen", "other visible tiles, which come off the counts", "v", "seen"),
        tiles("discards", "discards", "your own discards, which also make a wait furiten"),
        tiles("ura", "ura", "the ura dora indicators", "u"),
        Command(
            "chi",
            "call a chi, the called tile first",
            lambda text: page.change(page.sheet.with_chi(parse_tiles(text))),
            "",
            "TILES",
        ),
        Command("pon", "call a pon", lambda text: page.change(page.sheet.with_pon(parse_tile(text))), "", "TILE"),
        Command("kan", "make a kan", lambda text: page.change(page.sheet.with_kan(parse_tile(text))), "", "TILE"),
    ]


def _table_commands(page: "HandPage") -> list[Command]:
    def cycling(
        name: str, field: str, help: str, key: str, argument: str, parse: Callable[[str], int], count: Callable[[], int]
    ) -> Command:
        def run(text: str) -> None:
            now = getattr(page.sheet, field)
            _set(page, field, parse(text) if text else 0 if now is None else (now + 1) % count())

        return Command(name, f"{help}; alone, the next one", run, key, f"[{argument}]")

    def number(name: str, help: str, key: str, most: int) -> Command:
        return cycling(
            name, name, help, key, "N", lambda text: parse_whole(text, name, 0, most), lambda: min(most, 8) + 1
        )

    def set_rules(name: str) -> None:
        config = page.config
        page.commit(page.sheet.under(config.find_rules(name) if name else config.rules_after(page.sheet.rules)))

    def set_turn(turn: object) -> None:
        sheet = page.sheet
        thrown = sheet.thrown and sheet.shown_turn == sheet.turn and len(sheet.typed.tiles) % 3 != 2
        page.change(replace(sheet, turn=parse_whole(turn, "turn", 1, LAST_TURN), thrown=thrown))

    def set_claimed(text: str) -> None:
        sets = parse_whole(text, "claimed", 0, 4) if text else ((page.sheet.claimed or 0) + 1) % 5
        _set(page, "claimed", sets or None)

    return [
        Command("rules", "the rule set; alone, the next one", set_rules, "ctrl+r", "[NAME]", "rules"),
        cycling("seat", "seat_wind", "your seat wind", "w", "WIND", parse_wind, lambda: page.sheet.rules.players),
        cycling("round", "round_wind", "the round wind", "b", "WIND", parse_wind, lambda: 4),
        Command("turn", f"the turn, 1 to {LAST_TURN}", set_turn, "", "N"),
        Command("later", "a turn later", lambda: set_turn(page.sheet.shown_turn + 1), "+"),
        Command("earlier", "a turn earlier", lambda: set_turn(page.sheet.shown_turn - 1), "-"),
        Command("claimed", "claimed sets that you do not write out; alone, one more", set_claimed, "c", "[N]"),
        cycling("void", "void", "the void suit in Sichuan rules", "o", "SUIT", parse_suit, lambda: 3),
        number("norths", "norths pulled, with three players", "n", 4),
        number("honba", "repeat counters", "#", MAX_COUNTERS),
        number("sticks", "riichi sticks on the table", "$", MAX_COUNTERS),
    ]


def _win_commands(page: "HandPage") -> list[Command]:
    def toggle(flag: str) -> Callable[[], None]:
        def run() -> None:
            _set(page, "flags", page.sheet.flags ^ {flag})
            page.workbench.say(f"{flag.replace('_', ' ')} {'on' if flag in page.sheet.flags else 'off'}")

        return run

    def next_riichi() -> None:
        sheet = page.sheet
        double = sheet.riichi and "double_riichi" not in sheet.flags
        flags = sheet.flags | {"double_riichi"} if double else sheet.flags - {"double_riichi"}
        page.change(replace(sheet, riichi=double or not sheet.riichi, flags=flags))

    return [
        Command("riichi", "riichi, double riichi or neither", next_riichi, "r"),
        *(Command(flag.replace("_", "-"), help, toggle(flag), key) for flag, key, help in _FLAGS),
    ]


def _set(page: "HandPage", field: str, value: Any) -> None:
    page.change(replace(page.sheet, **{field: value}))
