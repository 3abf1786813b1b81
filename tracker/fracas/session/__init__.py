"""History, session files and the journal."""
