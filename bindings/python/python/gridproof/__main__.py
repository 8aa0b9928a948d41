"""The `gridproof` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line, and returns its exit status."""
    # The command stops on Ctrl-C by itself. Python's handler would add a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run(sys.argv)


if __name__ == "__main__":
    sys.argv[0] = "gridproof"
    sys.exit(main())
