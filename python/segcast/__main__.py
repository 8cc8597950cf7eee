"""The command line."""

import sys

from ._convert import main

if __name__ == "__main__":
    sys.exit(main())
