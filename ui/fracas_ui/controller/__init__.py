"""The only writers: of the session, its files and the library. They own the undo stacks."""
