"""The live table's own format: a header line, then a line for each round with its steps as entered."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, replace

from mjtui.core.errors import LogError, MjtuiError, printable
from mjtui.core.game.events import NewDora, RiichiStick
from mjtui.core.game.settlement import Standings, summed
from mjtui.core.ladders import EAST_ONLY, HANCHAN
from mjtui.core.rules import PRESETS, TENHOU, TENHOU3, Rules, derive_rules, find_rules
from mjtui.core.scoring.payments import STICK
from mjtui.entry.timeline import MAX_ROUNDS, MAX_STEPS, EnteredRound, Timeline
from mjtui.logs import fields
from mjtui.logs.json_values import Damage, json_values
from mjtui.logs.log import Log, Round, deal_of

FORMAT, VERSION = "mjtui-table", 2
_CUT_IN_STEPS = re.compile(r'(\{.*"steps": \[(?:"[^"]*"(?:, "[^"]*")*)?)[^{]*')
_SETTING = ("scores", "round_wind", "dealer", "honba", "sticks", "known")
_NEW_SWITCHES = ("riichi_on_last_tile", "riichi_kan_keeps_shape", "uma_first", "uma_second", "oka")


def dump_table(timeline: Timeline) -> str:
    header = {"format": FORMAT, "version": VERSION, "seat": timeline.seat, "length": _length(timeline)}
    rounds = (
        {**{key: getattr(one.setting, key) for key in _SETTING}, "result": one.result, "steps": one.steps}
        for one in timeline.rounds
    )
    return "".join(json.dumps(record) + "\n" for record in (header | {"rules": rules_record(timeline.rules)}, *rounds))


def is_saved_table(first: object) -> bool:
    return isinstance(first, dict) and first.get("format") == FORMAT


def load_table(text: str) -> tuple[Timeline, list[str]]:
    """The table as it was left, and a line for each part of it that is lost."""
    values = json_values(text)
    if not values or not is_saved_table(values[0]):
        raise LogError("not a table that mjtui saved: Review opens other replays")
    if not (isinstance(values[-1], Damage) and (cut := _CUT_IN_STEPS.fullmatch(text.rstrip().rpartition("\n")[2]))):
        return _table(values)
    timeline, problems = _table(json_values(f"{text.rstrip().rpartition(chr(10))[0]}\n{cut[1]}]}}"))
    return timeline, [*problems, "the file is cut short, so its last entries may be missing"]


def read_saved_table(values: Sequence[object]) -> Log:
    timeline, problems = _table(values)
    log = as_log(timeline)
    return replace(log, problems=(*problems, *log.problems))


def as_log(timeline: Timeline) -> Log:
    """The game so far. A round with no tiles has nothing to replay."""
    rounds, sheet, problems, ending = [], [], [], timeline.ending
    for number, entered in enumerate(timeline.rounds, 1):
        try:
            if entered.steps:
                rounds.append(_events(timeline, entered))
                sheet.append(rounds[-1])
            elif result := entered.settled:
                deal = entered.setting.deal(None, (None,) * timeline.rules.players)
                sheet.append((deal, *map(RiichiStick, result.sticks), *result.events))
        except MjtuiError as error:
            problems.append(f"round {number} is left out: {error}")
    return Log(
        format="saved table",
        rules=timeline.rules,
        names=tuple("You" if seat == timeline.seat else f"Seat {seat}" for seat in range(timeline.rules.players)),
        rounds=tuple(rounds),
        sheet=tuple(sheet),
        problems=tuple(problems),
        final_scores=ending.final_scores if ending else None,
        length=_length(timeline),
        seat=timeline.seat,
    )


def _table(values: Sequence[object]) -> tuple[Timeline, list[str]]:
    table, rounds, problems = _empty_table(values), list[EnteredRound](), list[str]()
    for value, following in zip(values[1:], [*values[2:], None], strict=False):
        if isinstance(following, Damage) and not isinstance(value, Damage) and fields.dig(value, "steps") is None:
            continue  # the start of the damaged line
        try:
            rounds.append(_entered_round(value, table, rounds[-1].setting if rounds else None))
        except MjtuiError as error:
            problems.append(f"round {len(rounds) + len(problems) + 1} is left out: {error}")
    if not rounds:
        return table, problems
    last = rounds[-1]
    table = replace(table, setting=last.setting, earlier=tuple(rounds[:-1]))
    try:
        for step in last.steps:
            table = table.extend([step])
        return table.with_result(last.result) if last.result else table, problems
    except MjtuiError as error:
        return table, [*problems, f"the last round is cut short: {error}"]


def _events(timeline: Timeline, entered: EnteredRound) -> Round:
    """In a replay the first indicator is part of the deal, and a riichi tile that is won on costs no stick."""
    steps = replace(timeline, setting=entered.setting, steps=()).extend(entered.steps).steps
    events = [event for step in steps for event in step.events]
    first = next((event for event in events if isinstance(event, NewDora)), None)
    if first:
        events.remove(first)
        events[0] = replace(deal_of(events), indicator=first.indicator)
    if result := entered.settled:
        events = [event for event in events if not isinstance(event, RiichiStick) or event.seat in result.sticks]
        # A riichi that only the result names has no event, so its stick is paid along with the rest.
        unseen = [
            -STICK * (seat in result.sticks and RiichiStick(seat) not in events)
            for seat in range(len(steps[0].view.players))
        ]
        events += [replace(result.events[0], deltas=summed(result.events[0].deltas, unseen)), *result.events[1:]]
    return tuple(events)


def _length(timeline: Timeline) -> str:
    return EAST_ONLY if timeline.setting.east_only else HANCHAN


def rules_record(rules: Rules) -> dict[str, object]:
    """House rules are written out, so that the file opens without the config that defined them."""
    base = PRESETS.get(rules.name) or (TENHOU3 if rules.players == 3 else TENHOU)
    changes = {key: value for key, value in asdict(rules).items() if key != "name" and value != getattr(base, key)}
    return {"name": rules.name, "base": base.name, "changes": changes}


def read_rules(value: object) -> Rules:
    """The rules that `rules_record` wrote. Raises MjtuiError."""
    record = fields.mapping(value, "rules")
    base = find_rules(str(record.get("base")))
    if record.get("name") == base.name:
        return base
    name = printable(str(record.get("name")))[:40]
    return derive_rules(name, base, fields.mapping(record.get("changes"), "changes"))


def _with_new_switches(rules: Rules) -> Rules:
    """House rules in a version 1 file take the switches added since from the preset that they are most like."""
    old = [(key, value) for key, value in asdict(rules).items() if key not in _NEW_SWITCHES]
    kin = min(PRESETS.values(), key=lambda preset: sum(getattr(preset, key) != value for key, value in old))
    return replace(rules, **{key: getattr(kin, key) for key in _NEW_SWITCHES})


def _empty_table(values: Sequence[object]) -> Timeline:
    header = fields.mapping(values[0], "the header")
    if header.get("version") not in (1, VERSION):
        raise LogError("this table was saved by a newer mjtui")
    if len(values) > MAX_ROUNDS + 1:
        raise LogError(f"more than {MAX_ROUNDS} rounds")
    try:
        rules = read_rules(header.get("rules"))
        if header["version"] == 1 and rules not in PRESETS.values():
            rules = _with_new_switches(rules)
        seat = fields.seat(header.get("seat"), "seat", rules.players)
        return Timeline.fresh(rules, seat, east_only=header.get("length") == EAST_ONLY)
    except MjtuiError as error:
        raise LogError(str(error)) from None


def _entered_round(value: object, table: Timeline, previous: Standings | None) -> EnteredRound:
    if isinstance(value, Damage):
        raise LogError(str(value))
    record, players = fields.mapping(value, "the round"), table.rules.players
    steps = fields.listed(record.get("steps"), "steps")
    if len(steps) > MAX_STEPS:
        raise LogError(f"it has {len(steps):,} entries: {MAX_STEPS} is the limit")
    if not all(isinstance(text, str) and len(text) < 400 for text in (*steps, record.get("result", ""))):
        raise LogError("its steps are not a round's entries")
    setting = replace(
        table.setting,
        scores=fields.scores(record.get("scores"), "scores", players),
        round_wind=fields.integer(record.get("round_wind"), "round_wind", 0, 3),
        dealer=fields.seat(record.get("dealer"), "dealer", players),
        honba=fields.integer(record.get("honba"), "honba", 0, fields.MAX_COUNT),
        sticks=fields.integer(record.get("sticks"), "sticks", 0, fields.MAX_COUNT),
    )
    # Version 1 does not say whether scores are known. They were, at the start and whenever they had been changed.
    typed = setting.scores != (previous or table.setting).scores or (not previous and setting == table.setting)
    setting = replace(setting, known=bool(record.get("known", typed)) and not setting.surplus)
    entered = EnteredRound(setting, tuple(map(str, steps)), record.get("result", ""))
    return replace(entered, result=entered.settled.text) if entered.settled else entered
