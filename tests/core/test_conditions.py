from fracas.core.conditions import FIGURES, Condition, inflict, until
from fracas.core.gm_commands import SetCondition
from fracas.core.powers import Effect
from fracas.core.schema import fields


def test_a_timed_condition_is_renewed_and_a_lasting_one_is_kept():
    first, second, lasting = until("prone", "start", "c1"), until("prone", "end", "c2"), Condition(name="prone")
    assert inflict((first,), second) == (second,)
    assert inflict((first,), lasting) == (lasting,)
    assert inflict((lasting,), first) == (lasting,)


def test_a_condition_an_effect_and_the_step_that_sets_one_declare_the_same_figures():
    """They cannot inherit them: a struct has one base, and a base's keys would come first in files."""
    for key in ("own", "turns", *FIGURES):
        assert fields(Condition)[key] == fields(Effect)[key] == fields(SetCondition)[key]
