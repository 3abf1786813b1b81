"""What the GM and the players may know of a fight, and the words that they are told it in."""
