"""Encounter files, imports and log exports."""
