"""Colours, written as “#rrggbb”."""

LEAST_CONTRAST = 4.5


def _channels(colour: str) -> list[int]:
    return list(bytes.fromhex(colour[1:]))


def _luminance(colour: str) -> float:
    shares = (each / 255 for each in _channels(colour))
    red, green, blue = (each / 12.92 if each <= 0.04045 else float(((each + 0.055) / 1.055) ** 2.4) for each in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    """The ratio of WCAG 2, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def legible(colour: str, ground: str) -> str:
    """The colour, darkened or lightened just enough for text or a thin line on this ground."""
    end = 0 if contrast("#000000", ground) > contrast("#ffffff", ground) else 255
    shades = (bytes(round(each + (end - each) * step / 20) for each in _channels(colour)) for step in range(21))
    return next(text for shade in shades if contrast(text := f"#{shade.hex()}", ground) >= LEAST_CONTRAST)
