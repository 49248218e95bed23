"""`python -m pycowbell` is the `cowbell` command, for where that is not on the path."""

from ._command import main

if __name__ == "__main__":
    raise SystemExit(main())
