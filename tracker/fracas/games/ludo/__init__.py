"""Ludicrous Ludo, chapter 19. Numbers in brackets are the book's sections."""
