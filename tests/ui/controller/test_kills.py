from support.soak import soak


def test_a_killed_app_loses_nothing_that_it_showed(tmp_path):
    """The soak makes its own checks after each kill; this shows that the kills fell on a working app."""
    seen = soak(tmp_path, kills=4, seed=1)
    assert sum(count for what, count in seen.items() if what.startswith("kills while")) == 4
    assert seen["kills while recovering"] < 4
