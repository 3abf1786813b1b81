"""Charts, and the dialogs built on the odds. They import pyqtgraph, so they are loaded on demand."""
