"""The window that the players see. It is handed only their view of the fight."""
