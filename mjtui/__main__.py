"""The `mjtui` command: a subcommand goes to the CLI, and none opens the app."""

import gc
import os
import sys

from mjtui.cli.command import Launch
from mjtui.cli.run import run
from mjtui.core.errors import MjtuiError, printable
from mjtui.store.paths import cache_dir

BAD_INPUT, INTERRUPTED = 2, 130


def main() -> int:
    # The install may be read-only, and our matrices are too small to gain from threads.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_dir() / "numba"))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        outcome = run(sys.argv[1:])
        sys.stdout.flush()
        return _open_app(outcome) if isinstance(outcome, Launch) else outcome
    except MjtuiError as error:
        print(f"mjtui: {printable(str(error))}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as in `mjtui convert game.mjlog | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _open_app(launch: Launch) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise MjtuiError("the app needs a terminal (over SSH, use ssh -t); the subcommands do not: see mjtui --help")
    gc.disable()  # until the first frame: what is made before it is never garbage
    from mjtui.tui.start import run_app

    return run_app(launch.screen, launch.commands, launch.look)


if __name__ == "__main__":
    sys.exit(main())
