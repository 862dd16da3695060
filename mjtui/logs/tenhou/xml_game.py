"""Tenhou's XML logs (mjlog)."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from math import isfinite
from urllib.parse import unquote

from mjtui.core.errors import LogError
from mjtui.core.game.events import (
    Call,
    Deal,
    Discard,
    Draw,
    Event,
    NewDora,
    North,
    NoWin,
    NoWinReason,
    Riichi,
    RiichiStick,
    Win,
)
from mjtui.core.hand import Meld, MeldKind, source_of
from mjtui.core.ladders import LADDERS
from mjtui.core.rules import Rules
from mjtui.core.tiles import NORTH
from mjtui.logs import fields
from mjtui.logs.log import Log, TenhouRound
from mjtui.logs.rounds import MAX_ROUNDS, Rounds
from mjtui.logs.tenhou.codes import TILE_IDS, length_of, room_of, rules_of, tiles_by_id
from mjtui.logs.tenhou.tags import DISCARD_LETTERS, DRAW_LETTERS, MAX_ROUND_TEXT, TAG, Tag, tags_of_round

_REASONS = {
    "": NoWinReason.EXHAUSTED,
    "nm": NoWinReason.NAGASHI_MANGAN,
    "yao9": NoWinReason.NINE_TERMINALS,
    "kaze4": NoWinReason.FOUR_WINDS,
    "reach4": NoWinReason.FOUR_RIICHI,
    "kan4": NoWinReason.FOUR_KANS,
    "ron3": NoWinReason.TRIPLE_RON,
}
_ROUND_START = re.compile(r"<INIT\b")
_OWARI = re.compile(r"""owari\s*+=\s*+["']([^"']*+)["']""")


def read_tenhou_xml(text: str) -> Log:
    head, *rest = _ROUND_START.split(text, MAX_ROUNDS + 1)
    markups = ["<INIT" + part for part in rest]
    # Reversed, so that the first UN stands: later ones only announce a reconnection.
    header = dict(reversed(TAG.findall(head, 0, MAX_ROUND_TEXT)))
    go, players = Tag("GO", header.get("GO", "")), Tag("UN", header.get("UN", ""))
    table_type = go.number("type", 0xFFFFFF)
    rules = rules_of(table_type)
    rounds = Rounds(rules)
    if "AGARI" in header or "RYUUKYOKU" in header:
        rounds.problems.append("the first round is left out: its deal is missing")
    for markup in markups:
        rounds.add(_events(markup, rules, rounds.problems))
    recorded = _OWARI.search(markups[-1], 0, MAX_ROUND_TEXT) if markups else None
    result = recorded[1].split(",") if recorded else []
    final_scores = rounds.final_scores(_final_scores(result[::2], rules), length_of(table_type))
    lobby = go.text("lobby").strip()
    return Log(
        format="Tenhou XML",
        rules=rules,
        names=fields.names([unquote(players.text(f"n{seat}")) for seat in range(4)], rules.players),
        rounds=tuple(rounds.whole),
        problems=tuple(rounds.problems),
        final_scores=final_scores,
        final_points=fields.final_points(result[1::2], rules.players),
        wall_seed=Tag("SHUFFLE", header.get("SHUFFLE", "")).text("seed") or None,
        walls=tuple(map(TenhouRound, markups)),
        ranks=_ranks(players, rules),
        rates=_rates(players, rules),
        room=room_of(table_type, private=bool(lobby.strip("0"))),
        lobby=int(lobby) if re.fullmatch("[0-9]{1,6}", lobby) else 0,
        sexes=fields.sexes(players.text("sx").split(","), rules.players),
        length=length_of(table_type),
    )


@cache
def _moves(players: int, red_fives: bool) -> tuple[dict[str, Draw], dict[str, tuple[str, Discard, Discard]]]:
    """Every draw and discard by its tag's name, made once: they are nine tenths of a log.

    A discard comes with the name of the draw that would make it tsumogiri, and in both forms.
    """
    tiles, draws, discards = tiles_by_id(red_fives), {}, {}
    for seat in range(players):
        for number in range(TILE_IDS):
            drawn, tile = f"{DRAW_LETTERS[seat]}{number}", tiles[number]
            draws[drawn] = Draw(seat, tile)
            discards[f"{DISCARD_LETTERS[seat]}{number}"] = drawn, Discard(seat, tile, True), Discard(seat, tile, False)
    return draws, discards


def _events(markup: str, rules: Rules, problems: list[str]) -> Iterator[Event]:
    draws, discards = _moves(rules.players, rules.red_fives)
    tags = tags_of_round(markup)
    yield _deal(Tag(*tags[0]), rules)
    latest_draw, over = "", False
    for name, body in tags:
        if name in draws:
            if over:
                problems.append("a round is left out: its deal is missing")
                return
            latest_draw = name
            yield draws[name]
        elif name in discards:
            drawn, from_draw, from_hand = discards[name]
            yield from_draw if drawn == latest_draw else from_hand
            latest_draw = ""
        elif name in _DECODERS:
            yield _DECODERS[name](Tag(name, body), rules)
            over = name in ("AGARI", "RYUUKYOKU")


def _deal(tag: Tag, rules: Rules) -> Deal:
    tiles = tiles_by_id(rules.red_fives)
    number, honba, sticks, _, _, indicator = tag.numbers("seed", 6, 0, fields.MAX_COUNT)[:6]
    return Deal(
        round_wind=number // 4 % 4,
        dealer=tag.number("oya", rules.players - 1),
        honba=honba,
        sticks=sticks,
        scores=_hundreds(tag.numbers("ten", rules.players), rules),
        indicator=tiles[fields.integer(indicator, "the dora indicator", 0, TILE_IDS - 1)],
        hands=tuple(tuple([tiles[one] for one in tag.ids(f"hai{seat}", 13)]) for seat in range(rules.players)),
    )


def _call(tag: Tag, rules: Rules) -> Call | North:
    seat, code, tiles = tag.number("who", rules.players - 1), tag.melds(1)[0], tiles_by_id(rules.red_fives)
    if code.kind is None:
        if code.ids[0] // 4 != NORTH:
            raise LogError(f"seat {seat} pulls a {tiles[code.ids[0]]} as a north")
        return North(seat)
    laid = tuple([tiles[number] for number in code.ids])
    if code.called is None:
        return Call(seat, Meld(MeldKind.CLOSED_KAN, laid))
    target = fields.seat((seat + code.steps) % 4, "the source of a call", rules.players)
    meld = Meld(code.kind, laid, tiles[code.called], source_of(seat, target, rules.players))
    return Call(seat, meld, target) if code.added is None else Call(seat, meld, added=tiles[code.added])


def _riichi(tag: Tag, rules: Rules) -> Riichi | RiichiStick:
    seat = tag.number("who", rules.players - 1)
    return RiichiStick(seat) if tag.number("step", 2) == 2 else Riichi(seat)


def _dora(tag: Tag, rules: Rules) -> NewDora:
    return NewDora(tiles_by_id(rules.red_fives)[tag.ids("hai", 1)[0]])


def _win(tag: Tag, rules: Rules) -> Win:
    tiles = tiles_by_id(rules.red_fives)
    return Win(
        seat=tag.number("who", rules.players - 1),
        payer=tag.number("fromWho", rules.players - 1),
        deltas=_deltas(tag, rules),
        tile=tiles[tag.ids("machi", 1)[0]],
        ura=tuple(tiles[number] for number in tag.ids("doraHaiUra")),
        points=tag.numbers("ten", 2, 0)[1],
    )


def _no_win(tag: Tag, rules: Rules) -> NoWin:
    reason = _REASONS.get(tag.text("type"), NoWinReason.UNKNOWN)
    tenpai = tuple(bool(tag.text(f"hai{seat}")) for seat in range(rules.players))
    played_out = reason in (NoWinReason.EXHAUSTED, NoWinReason.NAGASHI_MANGAN)
    return NoWin(reason, _deltas(tag, rules), tenpai if played_out else None)


_DECODERS: dict[str, Callable[[Tag, Rules], Event]] = {
    "N": _call,
    "REACH": _riichi,
    "DORA": _dora,
    "AGARI": _win,
    "RYUUKYOKU": _no_win,
}


def _deltas(tag: Tag, rules: Rules) -> tuple[int, ...]:
    return _hundreds(tag.numbers("sc", 2 * rules.players)[1::2], rules)


def _hundreds(values: list[int], rules: Rules) -> tuple[int, ...]:
    return fields.scores([100 * value for value in values], "a score", rules.players)


def _final_scores(texts: list[str], rules: Rules) -> tuple[int, ...] | None:
    with suppress(ValueError, LogError):
        return _hundreds([int(score) for score in texts[: rules.players]], rules)
    return None


def _ranks(players: Tag, rules: Rules) -> tuple[str, ...]:
    ladder = LADDERS["tenhou"]
    with suppress(LogError):
        return tuple(
            ladder.ranks[at].name for at in players.numbers("dan", rules.players, 0, ladder.top)[: rules.players]
        )
    return ()


def _rates(players: Tag, rules: Rules) -> tuple[float, ...]:
    with suppress(ValueError):
        rates = tuple(map(float, players.text("rate").split(",")[: rules.players]))
        if len(rates) == rules.players and all(map(isfinite, rates)):
            return rates
    return ()
