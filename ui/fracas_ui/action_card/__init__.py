"""The attack card: what is proposed, what is asked, and what came of it."""
