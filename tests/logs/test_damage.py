import gzip
import json
import tracemalloc

import pytest

from mjtui.core.errors import LogError
from mjtui.logs import parse_log, read_log
from mjtui.logs.json_values import MAX_CONTAINERS, MAX_DEPTH
from mjtui.logs.rounds import MAX_ROUNDS
from mjtui.logs.source import MAX_BYTES
from tests.logs import games
from tests.logs.games import FORMS, game, play, saved, xml


@pytest.mark.parametrize("form", FORMS)
def test_a_cut_game_gives_its_whole_rounds_and_says_so(form):
    data = saved(form)
    for share in (0.4, 0.55, 0.7, 0.85):
        log = parse_log(data[: int(len(data) * share)])
        assert 0 < len(log.rounds) < 9
        assert play(log) == play(game())[: len(log.rounds)]
        assert log.problems


def test_a_game_that_stops_between_rounds_has_no_result():
    log = parse_log("\n".join(xml().splitlines()[:7]).encode())
    assert (log.final_scores, log.problems) == (None, ("the log stops after East 1-1, before the game's end",))


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("<T80/><D132/>", "<T80/><D112/>", "seat 0 plays a 2z that it does not hold"),
        ("<T80/><D132/>", "<U80/><D132/>", "seat 1 draws out of turn"),
        ('hai0="6,38,', 'hai0="x,38,', "INIT hai0 has 'x,38,"),
        ('hai0="6,38,', 'hai0="999,38,', "from 0 to 135"),
        ('<AGARI ba="1,0"', '<OTHER ba="1,0"', "it stops before its result"),
    ],
)
def test_a_damaged_round_is_left_out_and_the_rest_go_on(right, wrong, cause):
    log = parse_log(xml().replace(right, wrong, 1).encode())
    assert log.rounds == game().rounds[:1] + game().rounds[2:]
    assert len(log.problems) == 1 and log.problems[0].startswith("round 2") and cause in log.problems[0]


def test_a_damaged_mjai_line_costs_one_round():
    lines = saved("mjai").splitlines()
    lines[10] = lines[10][:20]
    log = parse_log(b"\n".join(lines))
    assert log.rounds == game().rounds[1:]
    assert log.problems == ("round 1 (East 1) is left out: the JSON is damaged at line 11",)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "the file is empty"),
        (lambda: b"<html><body>Not found</body></html>", "not a replay"),
        (lambda: b'{"hello": 1}', "not a replay"),
        (lambda: b"\x89PNG\r\n" + bytes(range(256)), "not a replay"),
        (lambda: gzip.compress(saved("xml"))[:2000], "the gzip data is cut short"),
        (lambda: b"\x1f\x8b" + b"junk" * 9, "the gzip data is damaged"),
        (lambda: b" " * (MAX_BYTES + 1), "larger than 16 MB"),
        (lambda: b"[" * (MAX_DEPTH + 1), "nested more than 32 deep"),
        (lambda: b'{"a":' * 100_000, "nested more than 32 deep"),
        (lambda: b"[]" * (MAX_CONTAINERS + 1), "more than 250,000 JSON lists"),
        (lambda: b"[" + b"1," * 1_000_001, "more than 1,000,000 JSON items"),
        (lambda: b"https://tenhou.net/6/#json=" + b"%7B" * 400_000, "the link is longer than 1,000,000"),
        (lambda: b"[" + b"9" * 5000 + b"]", "a number too long"),
        (lambda: b"{x\n" * 30, "damaged in more than 20 places"),
        (lambda: b'<mjloggm><GO type="8"/>' + b"<INIT/>" * (MAX_ROUNDS + 1), "more than 200 rounds"),
        (lambda: games.delimited(1, b".lq.GameDetailRecords") + b"\x08\x01" * 100_001, "more than 100,000 records"),
    ],
)
def test_what_cannot_be_read_gets_one_line(make, cause, tmp_path, cli):
    path = tmp_path / "game.mjlog"
    path.write_bytes(make())
    code, out, err = cli("convert", path)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("mjtui: game.mjlog: ") and cause in err


def test_a_gzip_is_never_unpacked_far_past_the_limit():
    bomb = gzip.compress(bytes(MAX_BYTES), 1) * 60
    tracemalloc.start()
    try:
        with pytest.raises(LogError, match="unpacked, it is larger than 16 MB"):
            parse_log(bomb)
        assert tracemalloc.get_traced_memory()[1] < 4 * MAX_BYTES
    finally:
        tracemalloc.stop()


def test_brackets_in_a_name_are_not_nesting():
    record = games.tenhou_json(game()) | {"name": ["[" * 50, "b", "c", "d"]}
    assert parse_log(json.dumps(record).encode()).names[0] == "[" * 50


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(LogError, match="gone: no such file"):
        read_log(tmp_path / "gone")
    with pytest.raises(LogError, match="is a directory"):
        read_log(tmp_path)
