import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlor.rules.clock import Clock
from parlor.rules.terms import TimeControl

BLITZ = TimeControl(300, 2)


@pytest.mark.parametrize(("base_s", "gain"), [(60, 390), (180, 870), (300, 1_000)])
def test_the_quota_starts_at_three_gains(base_s, gain):
    assert Clock.start(TimeControl(base_s, 0)).quota == 3 * gain


def test_a_move_costs_its_thinking_time_and_earns_the_increment():
    assert Clock.start(BLITZ).press(BLITZ, elapsed=5_000, lag=400).left == 300_000 - 4_600 + 2_000


def test_lag_beyond_the_quota_is_the_players_own():
    assert Clock(10_000, quota=500).press(BLITZ, elapsed=3_000, lag=3_000) == Clock(
        9_500, quota=1_000
    )


def test_a_move_made_in_time_counts_though_it_arrives_late():
    assert Clock(1_000, quota=500).press(BLITZ, elapsed=1_499, lag=500)
    assert Clock(1_000, quota=500).press(BLITZ, elapsed=1_500, lag=500) is None


def test_a_game_with_only_an_increment_starts_with_one():
    assert Clock.start(TimeControl(0, 5)).left == 5_000


@given(st.lists(st.tuples(st.integers(0, 4_000), st.integers(-100, 60_000)), max_size=60))
def test_no_claim_of_lag_gains_time_or_more_than_the_quota(moves):
    control = TimeControl(600, 0)
    clock = Clock.start(control)
    for elapsed, lag in moves:
        before, clock = clock, clock.press(control, elapsed, lag)
        assert before.left - elapsed <= clock.left <= before.left
    refunded = clock.left - 600_000 + sum(elapsed for elapsed, _ in moves)
    assert refunded <= (3 + len(moves)) * 1_000
