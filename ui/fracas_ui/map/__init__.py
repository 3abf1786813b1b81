"""The battle map: a view of it that only shows, and the GM's, which can be played on."""
