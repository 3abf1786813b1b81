"""Secret Wars: the Weapons page. Names in brackets are its sections."""
