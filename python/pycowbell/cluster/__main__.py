"""`python -m pycowbell.cluster`."""

import sys
from importlib.util import find_spec

if __name__ == "__main__":
    if find_spec("distributed") is None:
        print("a cluster needs Dask: pip install 'pycowbell[cluster]'", file=sys.stderr)
        sys.exit(2)
    from .command import main

    sys.exit(main())
