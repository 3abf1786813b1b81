from itertools import product

import msgspec

from fracas.session.patch import diff, patched


class Item(msgspec.Struct, frozen=True):
    number: int


class Bag(msgspec.Struct, frozen=True):
    items: tuple[Item, ...]


def test_a_patch_turns_any_short_list_into_any_other():
    """Repeated items make the shared head and the shared tail of two lists overlap."""
    bags = [Bag(items) for length in range(5) for items in product((Item(0), Item(1)), repeat=length)]
    for old, new in product(bags, repeat=2):
        assert patched(old, msgspec.json.decode(msgspec.json.encode(diff(old, new)))) == new
