"""The Fracas command line and window."""
