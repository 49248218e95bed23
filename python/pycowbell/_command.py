"""The `cowbell` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python changes these at its start, and students' programs would inherit that.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    return _native.run_command(["cowbell", *sys.argv[1:]])
