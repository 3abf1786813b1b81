"""Qt item models of the fight, the log and the session."""
