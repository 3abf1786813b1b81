"""Exact odds, tactics, simulation and statistics, all from the one resolver."""
