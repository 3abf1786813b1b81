"""Reads a power from one typed line, such as “4d6 fire reflex 16 half”: to its end, or not at all."""

import re
from copy import copy
from typing import NoReturn

from fracas.core.command import AnyCommand
from fracas.core.fight import AnyFight
from fracas.core.gm_commands import Damage, Heal
from fracas.core.powers import Effect, Power
from fracas.core.saves import SPELLINGS
from fracas.core.schema import MAX_NUMBER, Sheet, fields, read
from fracas.core.sheets import checked_power
from fracas.core.use import Use
from fracas.dice.notation import DAMAGE_TYPES
from fracas.errors import BadInputError, fold
from fracas.ids import Id, owner

MAX_LINE = 400
EXAMPLE = "4d6 fire reflex 16 half"

_SIGNS = str.maketrans("−–—×", "---*")
_DICE = re.compile(r"[-+(]*(?:[0-9]|[dw][0-9%])\S*")
_NUMBER, _SIGNED = re.compile(r"-?[0-9]{1,9}"), re.compile(r"[-+][0-9]{1,9}")
_KNOWN_TYPES = frozenset(DAMAGE_TYPES.split("|")) - {"damage", "dmg", "healing"}
_KNOWN_SAVES = frozenset(name for names in SPELLINGS for name in names)
_MODIFIERS = {"attack": "attack", "defense": "defense", "defence": "defense", "ac": "defense", "damage": "damage"}
_MODIFIERS |= {"saves": "saves", "save": "saves"}
_COUNTS = {"action": "actions", "actions": "actions", "use": "uses", "uses": "uses"}
_ROUNDS, _FEET, _AREAS = ("round", "rounds"), ("ft", "feet", "foot"), ("burst", "cone")
_FLAGS: dict[str, tuple[str, object]] = {
    "half": ("on_save", "half"),
    "none": ("on_save", "none"),
    "negates": ("on_save", "none"),
    "wounds": ("wounds", True),
    **{cost: ("cost", cost) for cost in ("action", "bonus", "reaction", "free")},
}
_DICE_KEYS = {"heal": "heal", "heals": "heal", "temp": "temp"}
_EFFECT_KEYS = {"regain": "regain", "regains": "regain", "ongoing": "ongoing"}
_KEYWORDS = frozenset({*_FLAGS, *_DICE_KEYS, *_EFFECT_KEYS, *_AREAS, "gives", "dc", "range", "until", ","})
_PROSE = (
    (r"\(([a-z]{2}[^()]*)\)", r", \1,"),
    (r"\bdc(?=[0-9])", "dc "),
    (r"(?<=[0-9])[- ]?(ft|foot|feet)\b\.?", r" \1"),
    (r"\b(ft|foot|feet)[- ](?:radius|sphere|emanation)(?: (?:burst|sphere))?\b", r"\1 burst"),
    (r"\bradius(?= [0-9])", "burst"),
    (rf"\bbasic (?=(?:{'|'.join(sorted(_KNOWN_SAVES))})\b)", ""),
    (r"\bsaving throw\b", "save"),
    (r"\b([0-9]+) ?(?:/ ?|(?:uses? |times )?(?:per|a) )(?:day|long rest)\b", r"\1 uses"),
    (r"\b(?:for )?half(?: damage)?\b", "half"),
    (r"(?<![^\s,])([0-9d]\S*[0-9]|[0-9]) healing\b", r"heal \1"),
    (r"(?<![^\s,])([0-9d]\S*[0-9]|[0-9]) temp(?:orary)? hp\b", r"temp \1"),
)


def read_power_line(fight: AnyFight, line: str) -> Power:
    """A name may come first, before a colon or the dice. Raises BadInputError with the part that could not be read."""
    name, _, figures = line.rpartition(":")
    words = _Line(fight, figures)
    name = name or words.name()
    return named_power(fight, words.power() | {"name": name})


def line_figures(fight: AnyFight, text: str) -> Sheet:
    """The keys that some words give, not yet checked."""
    return _Line(fight, text).power()


def named_power(fight: AnyFight, sheet: Sheet) -> Power:
    """The power on a sheet. Without a name it is called after what it does."""
    return checked_power(fight, read(Power, sheet | {"name": sheet.get("name", "").strip() or usual_name(sheet)}))


def usual_name(sheet: Sheet) -> str:
    names = (
        sheet.get("damage") and (sheet.get("damage_type", "").strip().capitalize() or "Damage"),
        sheet.get("heal") and "Healing",
        sheet.get("condition") and sheet["condition"]["name"][:1].upper() + sheet["condition"]["name"][1:],
        sheet.get("temp") and "Ward",
        sheet.get("save") and f"{sheet['save'].strip().capitalize()[:70]} save",
    )
    return str(next(filter(None, names), "Something else"))


def read_effect(fight: AnyFight, text: str) -> Effect:
    """A condition with its figures, such as “Burning 1d6 fire 2 rounds”."""
    line = _Line(fight, text)
    sheet = line.effect()
    if line.rest:
        line.fail()
    return read(Effect, sheet)


def health_command(fight: AnyFight, line: str, bodies: tuple[Id, ...]) -> AnyCommand:
    """What a line that starts with a sign does to these bodies: “−7”, “−2d6 fire”, “+1d8”, “+5 temp”, “−3 wounds”.

    With a save or a condition in it, it is a hazard.
    """
    line = line.translate(_SIGNS).strip()
    if line[:1] not in ("+", "-") or not _DICE.match(line[1:].strip().lower()):
        raise BadInputError("type a sign, and then a number or dice")
    words = line[1:].split()
    if line[0] == "+":
        temp = [word for word in words if fold(word) in ("temp", "temporary")]
        kept = (word for word in words if word not in temp and fold(word) not in ("hp", "healing"))
        words = ["temp" if temp else "heal", *kept]
    power = read_power_line(fight, " ".join(words))
    amounts = list(filter(None, (power.damage, power.heal, power.temp)))
    if power.save or power.condition or len(amounts) > 1:
        return Use(power=power, targets=bodies)
    amount = int(amounts[0]) if amounts[0].isdecimal() and int(amounts[0]) <= MAX_NUMBER else amounts[0]
    targets = tuple(dict.fromkeys(map(owner, bodies)))
    if power.damage:
        return Damage(targets=targets, amount=amount, damage_type=power.damage_type, wounds=power.wounds)
    return Heal(targets=targets, amount=amount, wounds=power.wounds, temp=bool(power.temp))


def _spaced(text: str) -> str:
    """Prose as a stat block has it, such as “(DC16 reflex for half damage).”, with each word and number apart."""
    text = text.translate(_SIGNS).replace(";", ",").rstrip(". ")
    for pattern, plain in _PROSE:
        text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
    return text


class _Line:
    def __init__(self, fight: AnyFight, text: str) -> None:
        if len(text) > MAX_LINE:
            raise BadInputError(f"a line can be at most {MAX_LINE} characters long")
        self.rest: list[str] = re.findall(r"[^\s,;]+|,", _spaced(text))
        self.conditions, known = fight.condition_names, fields(fight.fighter_type)
        abilities = (known[key] for key in fight.fighter_type.abilities if key in known)
        self.saves = _KNOWN_SAVES.union(*((field.key, *field.also) for field in abilities)) - {"attack"}

    def peek(self, ahead: int = 0) -> str:
        return fold(self.rest[ahead]) if ahead < len(self.rest) else ""

    def take(self) -> str:
        return self.rest.pop(0)

    def skip(self, *words: str) -> None:
        while self.peek() in words:
            self.take()

    def fail(self, why: str = "") -> NoReturn:
        rest = " ".join(self.rest).replace(" ,", ",")
        raise BadInputError(f"could not read “{rest[:80]}”{f': {why}' if why else ''}")

    def put(self, sheet: Sheet, key: str, value: object) -> None:
        if sheet.setdefault(key, value) != value:
            raise BadInputError(f"{key.replace('_', ' ')} is given twice")

    def counts(self, ahead: int = 0) -> bool:
        """Whether a number here counts the word after it, as in “2 rounds”."""
        return bool(_NUMBER.fullmatch(self.peek(ahead))) and self.peek(ahead + 1) in (*_COUNTS, *_ROUNDS, *_FEET)

    def modifies(self, ahead: int = 0) -> bool:
        return bool(_SIGNED.fullmatch(self.peek(ahead))) and self.peek(ahead + 1) in _MODIFIERS

    def has_dice(self, ahead: int = 0) -> bool:
        return bool(_DICE.fullmatch(self.peek(ahead))) and not self.counts(ahead) and not self.modifies(ahead)

    def is_word(self, ahead: int = 0) -> bool:
        word = self.peek(ahead)
        return word[:1].isalpha() and word not in _KEYWORDS and not _DICE.fullmatch(word)

    def number(self, after: str) -> int:
        if not _NUMBER.fullmatch(self.peek()):
            raise BadInputError(f"“{after}” needs a number after it")
        return int(self.take())

    def dice(self, after: str = "") -> str:
        if not self.has_dice():
            raise BadInputError(f"“{after}” needs dice or a number after it")
        text = self.take()
        while self.rest and (text[-1] in "+-*" or (self.peek()[0] in "+-*" and not self.modifies())):
            text += self.take()
        return text

    def starts_save(self) -> bool:
        if not self.is_word() or self.peek() in _KNOWN_TYPES:
            return False
        number = bool(_NUMBER.fullmatch(self.peek(1))) and (self.peek() in self.saves or not self.counts(1))
        return number or self.peek() in self.saves or self.peek(1) in ("dc", "save")

    def starts_effect(self) -> bool:
        if self.peek() in self.conditions:
            return True
        figures = self.modifies(1) or self.peek(1) in (*_EFFECT_KEYS, "until") or self.peek(2) in _ROUNDS
        dice = self.has_dice(1) and not _NUMBER.fullmatch(self.peek(1))
        return (
            self.is_word() and self.peek() not in _KNOWN_TYPES and self.peek() not in self.saves and (figures or dice)
        )

    def damage_type(self, sheet: Sheet) -> None:
        self.skip("damage", "dmg")
        if self.is_word() and not self.starts_effect() and not self.starts_save():
            sheet["damage_type"] = self.take()
        self.skip("damage", "dmg")

    def name(self) -> str:
        """Take the words before the first dice, as in “Acid arrow 2d6”, unless they start a condition that ends."""
        count = next(ahead for ahead in range(len(self.rest) + 1) if not self.is_word(ahead))
        words = [self.peek(ahead) for ahead in range(count)]
        if not words or words[0] in self.conditions or self.saves.intersection(words):
            return ""
        dice = self.peek(count) in _DICE_KEYS or (self.has_dice(count) and "d" in self.peek(count))
        trial = copy(self)
        trial.rest = list(self.rest)
        if not dice or trial.effect().keys() - {"name", "own", "ongoing", "damage_type"}:
            return ""
        return " ".join([self.take() for _ in words])

    def power(self) -> Sheet:
        sheet: Sheet = {}
        while self.rest:
            word = self.peek()
            if word == ",":
                self.take()
            elif word in _FLAGS:
                self.put(sheet, *_FLAGS[fold(self.take())])
                self.skip(*(["action"] if word in ("bonus", "free") else []))
            elif word in _DICE_KEYS:
                self.put(sheet, _DICE_KEYS[word], self.dice(self.take()))
            elif word == "range" or word in _AREAS or self.counts():
                self.measure(sheet)
            elif self.has_dice() and "damage" not in sheet:
                sheet["damage"] = self.dice()
                self.damage_type(sheet)
            elif (word == "gives" or self.starts_effect()) and "condition" not in sheet:
                self.skip("gives")
                sheet["condition"] = self.effect(one_word=word != "gives")
            elif (word == "dc" or self.starts_save()) and "save" not in sheet:
                self.save(sheet)
            else:
                self.fail()
        return sheet

    def measure(self, sheet: Sheet) -> None:
        """“2 actions”, “3 uses”, “range 60”, “cone 15” or “20 ft burst”."""
        if self.peek(1) in _COUNTS and self.counts():
            self.put(sheet, _COUNTS[self.peek(1)], int(self.take()))
            self.take()
            return
        if not self.counts():
            word = fold(self.take())
            feet = self.number(word)
            self.skip(*_FEET)
        elif self.peek(1) in _FEET and self.peek(2) in (*_AREAS, "range"):
            feet, _, word = int(self.take()), self.take(), fold(self.take())
        else:
            self.fail("only a condition lasts for rounds" if self.peek(1) in _ROUNDS else "")
        for key, value in ({"range": feet} if word == "range" else {"area": word, "size": feet}).items():
            self.put(sheet, key, value)

    def save(self, sheet: Sheet) -> None:
        """“reflex 16”, “reflex save DC 16” or “DC 16 reflex”."""
        if self.peek() == "dc":
            sheet["dc"] = self.number(self.take())
            if not self.is_word():
                raise BadInputError(f"“DC {sheet['dc']}” needs its save, such as reflex")
            sheet["save"] = self.take()
            self.skip("save")
            return
        sheet["save"] = self.take()
        self.skip("save", "dc")
        if not _NUMBER.fullmatch(self.peek()):
            raise BadInputError(f"“{sheet['save']}” needs its DC, as in {sheet['save']} 15")
        sheet["dc"] = int(self.take())

    def effect(self, *, one_word: bool = False) -> Sheet:
        words = [self.take()] if self.rest and self.peek() != "," and not _DICE.fullmatch(self.peek()) else []
        while words and not one_word and self.is_word() and self.peek() not in ("for", *self.saves):
            words.append(self.take())
        if not words:
            raise BadInputError("a condition starts with its name, as in Burning 1d6 fire 2 rounds")
        name = " ".join(words)
        known = fold(name).replace(" ", "-")
        sheet: Sheet = (
            {"name": known} if known in self.conditions else {"name": name[0].upper() + name[1:], "own": True}
        )
        while self.effect_figure(sheet):
            pass
        return sheet

    def effect_figure(self, sheet: Sheet) -> bool:
        """Read one more of a condition's figures, if one follows."""
        self.skip(*(["for"] if self.peek(2) in _ROUNDS else []))
        word = self.peek()
        if self.modifies():
            self.put(sheet, _MODIFIERS[self.peek(1)], int(self.take()))
            self.take()
        elif self.counts() and self.peek(1) in _ROUNDS:
            self.put(sheet, "rounds", int(self.take()))
            self.take()
        elif word == "until" and self.peek(1) in ("start", "end"):
            self.take()
            self.put(sheet, "ends", fold(self.take()))
        elif word in _EFFECT_KEYS or (self.has_dice() and "own" in sheet and "ongoing" not in sheet):
            key = _EFFECT_KEYS.get(word, "ongoing")
            self.put(sheet, key, self.dice(self.take() if word in _EFFECT_KEYS else ""))
            if key == "ongoing" and self.is_word() and self.peek() != "for" and not self.starts_save():
                sheet["damage_type"] = self.take()
        else:
            return False
        return True
