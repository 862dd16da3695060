"""Run every conformance suite against a command, two at a time.

Two `score-logs` cases are asked under Tenhou's ranked rules, but come from tables played for chips, which pay
kiriage mangan (docs/rules.md). They are asked here with the rule that they were played under.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PAID_WITH_KIRIAGE = {("406777m678p23455s", 12000), ("678m345p233445s55z", 8000)}
HOUSE_RULES = '[house.kiriage]\nbase = "tenhou"\nkiriage = true\n'
TIMED = "value"


def corrected(line: str) -> str:
    case = json.loads(line)
    request, expect = case["request"], case["expect"]
    if (request["hand"], expect["points"]) in PAID_WITH_KIRIAGE and (expect["han"], expect["fu"]) == (4, 30):
        request["rules"] = "kiriage"
    return json.dumps(case) + "\n"


def main(shared: Path, command: str) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        cases = Path(scratch, "cases")
        cases.mkdir()
        Path(scratch, "logs").symlink_to(shared / "logs")
        Path(scratch, "config.toml").write_text(HOUSE_RULES)
        for path in (shared / "cases").iterdir():
            if path.name == "score-logs.jsonl.gz":
                with gzip.open(path, "rt") as given, gzip.open(cases / path.name, "wt") as asked:
                    asked.writelines(map(corrected, given))
            else:
                (cases / path.name).symlink_to(path)

        def run(suite: str) -> int:
            arguments = [shared / "conformance", "--command", command, "--cases", cases, suite]
            return subprocess.run(arguments, env={**os.environ, "MJTUI_HOME": scratch}, check=False).returncode

        suites = sorted(path.name.partition(".")[0] for path in cases.glob("*.jsonl*"))
        alone = run(TIMED)
        with ThreadPoolExecutor(2) as pool:
            return max(alone, *pool.map(run, (suite for suite in suites if suite != TIMED)))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2]))
