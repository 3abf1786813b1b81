"""Playing at the table, with no window: what is selected, what is proposed, what waits, and what comes next."""
