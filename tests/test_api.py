import json

import pytest

from mjtui import api

HAND = "234567m234p45688s"


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        (
            lambda: api.analyse("23406m345p4688s77z", dora="3p", details=True),
            ["hand", "23406m345p4688s77z", "--dora", "3p"],
        ),
        (lambda: api.analyse("123456789m1123p", details=True), ["hand", "123456789m1123p"]),
        (lambda: api.score(HAND, "4s", tsumo=True), ["score", HAND, "--win", "4s", "--tsumo"]),
        (lambda: api.value("123456789m1123p9s", turn=6, details=True), ["value", "123456789m1123p9s", "--turn", "6"]),
        (lambda: api.read_log("demo"), ["convert", "demo"]),
        (lambda: api.danger("demo", seat=0, round=1), ["danger", "demo", "--seat", "0", "--round", "1"]),
        (lambda: api.advise("demo", seat=0, round=1), ["advise", "demo", "--seat", "0", "--round", "1"]),
        (lambda: api.advise(hand=HAND, seat="E"), ["advise", HAND, "--seat", "E"]),
        (lambda: api.stats("demo", split=1, games=True), ["stats", "demo", "--split", "1", "--games"]),
        (lambda: api.rank(rank="4d", places=[3, 2, 2, 2]), ["rank", "--rank", "4d", "--places", "3,2,2,2"]),
        (lambda: api.wall("demo", stages=True), ["wall", "demo", "--stages"]),
    ],
)
def test_a_result_is_what_json_prints_with_no_internal_type(call, arguments, cli):
    printed = json.loads(cli(*arguments, "--json")[1])
    del printed["version"]
    assert repr(call()) == repr(printed)


def test_a_review_is_what_json_prints(tmp_path, cli):
    events, path = api.read_log("demo")["events"], tmp_path / "one-round.jsonl"
    end = next(at for at, event in enumerate(events) if event["type"] == "end_kyoku")
    path.write_text("\n".join(map(json.dumps, events[: end + 1])))
    found = api.review(path, seat=0)
    assert found["discards"] and {"version": 1, **found} == json.loads(cli("review", path, "--seat", 0, "--json")[1])


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="'doras'"):
        api.analyse(HAND, doras="1m")
