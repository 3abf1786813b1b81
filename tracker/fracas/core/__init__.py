"""What all games share: fighters, conditions, turn order, commands and their resolution."""
