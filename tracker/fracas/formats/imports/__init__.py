"""Imports of the GM's own tables: a source gives grids, a grid holds tables, and a table's rows become sheets."""
