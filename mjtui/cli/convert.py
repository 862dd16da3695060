"""`mjtui convert`: any replay as mjai, or as tenhou.net/6 JSON."""

import json
import sys
from collections.abc import Iterator

from rich.text import Text

from mjtui.cli.command import Subcommand
from mjtui.queries.convert import ConvertKeys, ReplayJson, run
from mjtui.queries.request import Request
from mjtui.render.look import Look


def _to_text(request: Request, replay: ReplayJson, look: Look) -> Iterator[Text]:
    for problem in replay["problems"]:
        print(f"mjtui: {problem}", file=sys.stderr)
    records = [replay["tenhou6"]] if "tenhou6" in replay else replay["events"]
    return (Text(json.dumps(record, separators=(",", ":"))) for record in records)


COMMAND = Subcommand(
    keys=ConvertKeys,
    examples=("convert game.mjlog > game.mjson", "convert demo --to tenhou6", "convert game.mjlog --json"),
    run=run,
    to_json=lambda _, replay: replay,
    to_text=_to_text,
)
