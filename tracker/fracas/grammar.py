"""English for names that users choose."""


def possessive(name: str) -> str:
    """“Voss's”, but “Ravens'”."""
    return f"{name}'" if name.endswith("s") and not name.endswith(("ss", "us", "is")) else f"{name}'s"
