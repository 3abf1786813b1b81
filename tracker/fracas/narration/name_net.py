"""A net under the GM's free text, which catches the names of the hidden. Everything else is kept secret by its id."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from fracas.core.sheets import stem
from fracas.errors import fold

_LETTER = "[0-9a-zß-öø-ӿ]"  # of the scripts that put spaces between words
_WORD = re.compile(r"[^\W\d_]{2,}")
_SMALL_WORDS = frozenset(
    {"the", "and", "for", "with", "from", "of", "in", "on", "at", "to", "an", "or", "by", "is", "it", "no"}
)
_PLURALS = (("f", "ves"), ("fe", "ves"), ("y", "ies"), ("man", "men"))


class NameNet(Struct, frozen=True):
    secret: frozenset[str] = frozenset()
    public: frozenset[str] = frozenset()  # names that may be spoken, even where a secret one is part of them
    weapons: frozenset[str] = frozenset()  # of those in sight

    def with_names(self, secret: frozenset[str]) -> "NameNet":
        return NameNet(self.secret | secret, self.public - secret, self.weapons) if secret else self

    def catches(self, text: str, *, by_any_word: bool = True) -> bool:
        """Whether a text has a secret name, whatever its case and accents. One word of it can be enough."""
        if not (self.secret and text):
            return False
        secret, public = _patterns(self, by_any_word)
        text = _bare(text)
        found = [match.span(1) for match in secret.finditer(text)]
        allowed = [match.span(1) for match in public.finditer(text)] if found else []
        return not all(any(left <= start and end <= right for left, right in allowed) for start, end in found)


def _bare(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", fold(text)) if not unicodedata.combining(letter))


@lru_cache(maxsize=64)
def _patterns(net: NameNet, by_any_word: bool) -> tuple[re.Pattern[str], re.Pattern[str]]:
    allowed = set(_spellings(net.public, by_any_word))
    secret = {each for each in _spellings(net.secret, by_any_word) if any(map(str.isalpha, each))} - allowed
    return _any_of(secret), _any_of(allowed | set(map(_bare, net.weapons)))


def _spellings(names: Iterable[str], by_any_word: bool) -> Iterator[str]:
    """Each name, and that of its series: “Bandit” gives “Bandit 2” away, unless Bandit 1 is in plain sight."""
    for name in map(_bare, names):
        words = [word for word in _WORD.findall(name) if word not in _SMALL_WORDS] if by_any_word else []
        for spelling in (name, stem(name), *words):
            yield spelling
            yield from (spelling.removesuffix(end) + plural for end, plural in _PLURALS if spelling.endswith(end))


def _any_of(names: set[str]) -> re.Pattern[str]:
    """Finds the longest of the names at each place, as whole words or their plural; matches may overlap."""
    choices = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True))) or "(?!)"
    return re.compile(f"(?<!{_LETTER})(?=({choices})(?:e?s)?(?!{_LETTER}))")
