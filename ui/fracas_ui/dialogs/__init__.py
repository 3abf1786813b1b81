"""Dialogs that every game shares."""
