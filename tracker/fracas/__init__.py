"""The Fracas engine: rules, odds, sessions and files, with no window."""
