"""Exact odds, advice, simulation and statistics, all from the one resolver."""
