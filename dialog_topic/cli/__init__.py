"""The `dialog-topic` command."""

import atexit
import gc
import sys
from collections.abc import Sequence

YOUNG_OBJECTS = 20_000  # between collections: fewer keeps sifting what is still in use, more holds garbage longer


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Even its imports happen in here, so that an early Ctrl-C is as quiet as a late one."""
    gc.set_threshold(YOUNG_OBJECTS)
    atexit.register(gc.freeze)  # or Python sifts through every library once more on its way out
    try:
        from dialog_topic.cli.entry import run

        return run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return 130
