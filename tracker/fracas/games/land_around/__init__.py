"""The Land Around: the Attack page."""
