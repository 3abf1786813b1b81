from fracas.core.conditions import Condition, inflict, until


def test_a_timed_condition_is_renewed_and_a_lasting_one_is_kept():
    first, second, lasting = until("prone", "start", "c1"), until("prone", "end", "c2"), Condition(name="prone")
    assert inflict((first,), second) == (second,)
    assert inflict((first,), lasting) == (lasting,)
    assert inflict((lasting,), first) == (lasting,)
