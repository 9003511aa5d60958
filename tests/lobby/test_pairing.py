import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlor.lobby.pairing import Waiter, pair, window

NOW = 100_000


def waiter(name, rating, waited_s=0, pools="a", avoids=""):
    return Waiter(name, rating, NOW - int(waited_s * 1_000), tuple(pools), frozenset(avoids))


def pairs(*waiters):
    return [(one.player, two.player, pool) for one, two, pool in pair(waiters, NOW)]


@pytest.mark.parametrize(
    ("waited_s", "gap"), [(0, 50), (9.999, 50), (10, 100), (70, 400), (99, 400)]
)
def test_the_window_grows_by_fifty_every_ten_seconds_up_to_four_hundred(waited_s, gap):
    assert pairs(waiter("x", 1200, waited_s), waiter("y", 1200 + gap))
    assert not pairs(waiter("x", 1200, waited_s), waiter("y", 1201 + gap))


def test_the_longest_waiter_gets_the_closest_rating():
    assert pairs(waiter("x", 1230, 1), waiter("y", 1229, 2), waiter("z", 1200, 5)) == [
        ("z", "y", "a")
    ]


def test_a_block_in_either_direction_is_stepped_over():
    assert pairs(waiter("x", 1200, 5), waiter("y", 1201, avoids="x"), waiter("z", 1240)) == [
        ("x", "z", "a")
    ]


crowd = st.lists(
    st.tuples(
        st.integers(900, 1500),
        st.integers(0, 80),
        st.sampled_from(["a", "b", "ab"]),
        st.text("0123", max_size=2),
    ),
    max_size=30,
)


@given(crowd)
def test_nobody_is_paired_twice_or_badly_and_no_possible_pair_is_left(crowd):
    waiters = [waiter(str(number), *details) for number, details in enumerate(crowd)]

    def suit(one, two):
        willing = one is not two and one.player not in two.avoids and two.player not in one.avoids
        return willing and abs(one.rating - two.rating) <= window(NOW - min(one.since, two.since))

    made = pair(waiters, NOW)
    paired = [waiter for *two, _ in made for waiter in two]
    assert len(paired) == len(set(paired))
    assert all(
        suit(one, two) and pool in one.pools and pool in two.pools for one, two, pool in made
    )
    left = set(waiters) - set(paired)
    assert not any(
        suit(one, two) and set(one.pools) & set(two.pools) for one in left for two in left
    )
