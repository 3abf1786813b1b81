"""The standalone app's entry point."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()  # a simulation's workers start here, and go no further

    from fracas_ui.cli import main

    sys.exit(main())
