"""Dice notation, and the tables that answer the rules' rolls."""
