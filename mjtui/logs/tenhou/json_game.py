"""tenhou.net/6 JSON: one game in an object, or one hand a line."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from mjtui.core.errors import LogError
from mjtui.core.game.events import Call, Deal, Discard, Draw, Event, NewDora, NoWinReason, Riichi, RiichiStick, Win
from mjtui.core.hand import MeldKind
from mjtui.core.ladders import EAST_ONLY, HANCHAN, LADDERS, TENHOU_ROOMS, parse_room
from mjtui.core.rules import MAJSOUL, MAJSOUL3, Rules
from mjtui.core.tiles import COPIES, Tile
from mjtui.logs import fields
from mjtui.logs.infer import added_kan, last_tile, no_win, only_seat_shown, reason_named, unfinished
from mjtui.logs.json_values import Damage
from mjtui.logs.log import Log
from mjtui.logs.rounds import Rounds
from mjtui.logs.tenhou.codes import room_of, tenhou_rules
from mjtui.logs.tenhou.links import date_of_id, id_in_name
from mjtui.logs.tenhou.turns import FILLER, AddedTile, Turn, in_order, tiles_of, turns_of

_RESULT_AT = 16
_TENHOU_ROOM = re.compile("[三四]?([般上特鳳])(?!.*祝)")
_MAJSOUL_ROOM = re.compile("(銅|銀|金|玉|王座)(?:の間|之間)|(bronze|silver|gold|jade|throne) ?room", re.IGNORECASE)
_MAJSOUL_REF = re.compile(r"(?:\d{6}-)?[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_VALUE = re.compile(r"(?<![0-9])([0-9]{3,6})(?:-([0-9]{3,6}))?点(∀)?")


def continues(first: object, value: dict[str, Any]) -> bool:
    """Whether an object holds later hands of the game that `first` began."""
    same = all(fields.dig(first, key) == value.get(key, fields.dig(first, key)) for key in ("name", "ref"))
    return same and not any(type(hand) is list and hand[:1] == [[0, 0, 0]] for hand in value["log"][:1])


def read_tenhou_json(values: list[object]) -> Log:
    games = [value for value in values if isinstance(value, dict) and isinstance(value.get("log"), list)]
    head, hands = games[0], [hand for game in games for hand in game["log"]]
    label, ref = str(fields.dig(head, "rule", "disp") or "")[:100], str(head.get("ref") or "")
    length = HANCHAN if re.search("南|South", label) else EAST_ONLY if re.search("東|East", label) else None
    rounds, events = Rounds(_rules(head, hands, label, ref)), tuple[Event, ...]()
    for hand in hands:
        events = rounds.add(_events(hand, rounds.rules))
    rounds.problems += (damage := [str(value) for value in values if isinstance(value, Damage)])
    in_play = None if damage or not hands or _has_result(hands[-1]) else unfinished(events)
    final_scores = rounds.final_scores(None if in_play else _final_scores(games[-1], rounds.rules), length)
    result, lobby = games[-1].get("sc"), head.get("lobby")
    ranks, figures = _ranks(head, rounds.rules.players)
    on_tenhou = bool(ranks) and LADDERS["tenhou"].find_level(ranks[0]) is not None
    return Log(
        format="tenhou.net/6 JSON",
        rules=rounds.rules,
        names=fields.names(head.get("name"), rounds.rules.players),
        rounds=tuple(rounds.whole),
        unfinished=in_play,
        problems=tuple(rounds.problems),
        final_scores=final_scores,
        final_points=fields.final_points(result[1::2] if isinstance(result, list) else [], rounds.rules.players),
        ranks=ranks,
        rates=figures if on_tenhou else (),
        points=() if on_tenhou else tuple(map(int, figures)),
        room=None if lobby else _room(label, ref),
        lobby=lobby if type(lobby) is int else 0,
        sexes=fields.sexes(head.get("sx"), rounds.rules.players),
        length=length,
        date=date_of_id(ref),
        game_id=ref if date_of_id(ref) else None,
        seat=only_seat_shown([*rounds.whole, *filter(None, [in_play])]),
    )


def _room(label: str, ref: str) -> str | None:
    """Tenhou's parlour has a 銀 of its own, which is not Mahjong Soul's 銀の間."""
    if id_in_name(ref) == ref:
        _, table_type, lobby, _ = ref.split("-")
        return room_of(int(table_type, 16), private=bool(int(lobby)))
    if found := _MAJSOUL_ROOM.search(label):
        return parse_room(found[1] or found[2])
    return TENHOU_ROOMS["般上特鳳".index(found[1])] if (found := _TENHOU_ROOM.match(label)) else None


def _rules(head: dict[str, Any], hands: list[object], label: str, ref: str) -> Rules:
    scores = [hand[1] for hand in hands if isinstance(hand, list) and len(hand) >= _RESULT_AT]
    fourth_plays = any(any(hand[13:16]) for hand in hands if isinstance(hand, list))
    players = 3 if scores and not fourth_plays and all(type(one) is list and not any(one[3:]) for one in scores) else 4
    reds = [fields.dig(head, "rule", key) for key in ("aka", "aka51", "aka52", "aka53")]
    red_fives = any(reds) or all(count is None for count in reds)
    if _MAJSOUL_REF.fullmatch(ref) or _MAJSOUL_ROOM.search(label):
        return replace(MAJSOUL3 if players == 3 else MAJSOUL, red_fives=red_fives, two_red_pins=reds[2] == 2)
    # Only a label of Tenhou's own says anything by leaving out the mark for open tanyao.
    open_tanyao = "喰" in label or not re.fullmatch("[三四]?[般上特鳳]?[東南]赤?速?", label)
    return replace(tenhou_rules(players, red_fives, open_tanyao, kiriage="祝" in label), two_red_pins=reds[2] == 2)


def _has_result(hand: object) -> bool:
    return isinstance(hand, list) and len(hand) > _RESULT_AT and hand[_RESULT_AT] not in ([], ["不明"])


def _events(hand: object, rules: Rules) -> Iterator[Event]:
    hand = fields.listed(hand, "the hand", 4)
    first, *indicators = tiles_of(fields.listed(hand[2], "the indicators", 1), "the indicators")
    if len(hand) < _RESULT_AT:
        raise LogError("it stops before its result")
    result = fields.listed(hand[_RESULT_AT], "the result", 1) if _has_result(hand) else []
    deal = _deal(hand, first, rules, in_play=not result)
    yield deal
    wins = _wins(result, tiles_of(hand[3], "the ura indicators"), rules) if result else []
    turns = [turns_of(hand[5 + 3 * seat], hand[6 + 3 * seat], seat, rules.players) for seat in range(rules.players)]
    events = _play(deal, in_order(turns, deal.dealer, wins[0].payer if wins else None), indicators)
    if not result:
        yield from (Draw(e.seat, None) if type(e) is Draw and not deal.hands[e.seat] else e for e in events[1:])
        return
    if isinstance(events[-1], RiichiStick) and (wins or reason_named(str(result[0])) is NoWinReason.TRIPLE_RON):
        events.pop()
    yield from events[1:]
    in_riichi = {event.seat for event in events if isinstance(event, Riichi)}
    yield from (replace(win, tile=last_tile(events), ura=win.ura * (win.seat in in_riichi)) for win in wins)
    if not wins:
        deltas = fields.scores(result[1], "the payments", rules.players) if result[1:] else (0,) * rules.players
        yield no_win(str(result[0]), events, deltas, rules)


def _starting_hand(codes: object, seat: int, *, in_play: bool) -> tuple[Tile, ...] | None:
    """In an editor, the hands that do not matter are left blank or filled with one tile."""
    listed = fields.listed(codes, f"seat {seat}'s hand")[:20]
    if in_play and (not listed or FILLER in listed or max(map(listed.count, listed)) > COPIES):
        return None
    return tiles_of(listed, f"seat {seat}'s hand")


def _deal(hand: list[Any], indicator: Tile, rules: Rules, *, in_play: bool) -> Deal:
    counters = fields.listed(hand[0], "the round's number", 3)[:3]
    number, honba, sticks = (fields.integer(one, "the round's number", 0, fields.MAX_COUNT) for one in counters)
    return Deal(
        round_wind=number // 4 % 4,
        dealer=fields.seat(number % 4, "the dealer", rules.players),
        honba=honba,
        sticks=sticks,
        scores=fields.scores(hand[1], "the scores", rules.players),
        indicator=indicator,
        hands=tuple(_starting_hand(hand[4 + 3 * seat], seat, in_play=in_play) for seat in range(rules.players)),
    )


def _play(deal: Deal, turns: list[Turn], indicators: list[Tile]) -> list[Event]:
    """A closed kan's indicator turns at once; that of any other waits for the next give."""
    events: list[Event] = [deal]
    waiting = [NewDora(tile) for tile in indicators]
    due = 0
    for turn in turns:
        seat, give = turn.take.seat, turn.give
        events.append(turn.take)
        if give is None:
            due += isinstance(turn.take, Call) and turn.take.meld.is_kan
            continue
        if isinstance(give, Discard):
            events += [*waiting[:due], *([Riichi(seat), give, RiichiStick(seat)] if turn.riichi else [give])]
        else:
            due += isinstance(give, Call) and give.meld.kind is MeldKind.CLOSED_KAN
            events += [added_kan(events, seat, give.tile) if isinstance(give, AddedTile) else give, *waiting[:due]]
        del waiting[:due]
        due = isinstance(give, AddedTile)
    return events + waiting[:due]


def _wins(result: list[Any], ura: tuple[Tile, ...], rules: Rules) -> list[Win]:
    wins = []
    for deltas, info in zip(result[1 : 2 * rules.players : 2], result[2::2], strict=False):
        winner, payer = (fields.seat(one, "the winner", rules.players) for one in fields.listed(info, "a win", 2)[:2])
        points = _points(str(info[3]), rules) if len(info) > 3 else None
        wins.append(Win(winner, payer, fields.scores(deltas, "the payments", rules.players), ura=ura, points=points))
    if not wins and result[0] == "和了":
        raise LogError("it stops before its result")
    return wins


def _points(text: str, rules: Rules) -> int | None:
    if not (value := _VALUE.search(text[:100])):
        return None
    if value[2]:
        return int(value[1]) * (rules.players - 2) + int(value[2])
    return int(value[1]) * (rules.players - 1 if value[3] else 1)


def _final_scores(game: dict[str, Any], rules: Rules) -> tuple[int, ...] | None:
    with suppress(LogError):
        return fields.scores(fields.listed(game.get("sc"), "sc")[::2], "sc", rules.players)
    return None


def _ranks(head: dict[str, Any], players: int) -> tuple[tuple[str, ...], tuple[float, ...]]:
    """Beside the ranks stand Tenhou's ratings, or Mahjong Soul's rank points."""
    with suppress(LogError):
        titles, figures = (fields.listed(head.get(key), key, players)[:players] for key in ("dan", "rate"))
        for ladder in LADDERS.values():
            levels = [level for title in titles if (level := ladder.find_level(str(title))) is not None]
            if len(levels) == players and all(type(one) in (int, float) and abs(one) < 1e5 for one in figures):
                return tuple(ladder.ranks[level].name for level in levels), tuple(map(float, figures))
    return (), ()
