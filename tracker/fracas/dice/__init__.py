"""Dice notation, and the rollers that answer the rules' rolls."""
