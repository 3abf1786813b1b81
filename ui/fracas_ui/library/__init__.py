"""The library, the weapon editor and the import preview."""
