import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlor.rules.ratings import Rating

ratings = st.builds(Rating, st.floats(100, 3_000), st.floats(30, 350))


def figures(rating):
    return pytest.approx((rating.value, rating.deviation), abs=0.005)


def test_glickmans_worked_example():
    results = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    assert figures(Rating(1500, 200).after(results)) == (1464.106, 151.399)


def test_two_newcomers():
    assert figures(Rating().after([(Rating(), 1)])) == (1362.21, 290.23)
    assert figures(Rating().after([(Rating(), 0)])) == (1037.79, 290.23)


def test_a_year_away_makes_a_settled_rating_provisional_and_no_wait_makes_it_newer_than_new():
    assert [Rating(1500, 60).after_idling(days).provisional for days in (360, 366)] == [False, True]
    assert Rating(1500, 60).after_idling(10**6) == Rating(1500, 350)


@given(ratings, ratings)
def test_a_better_result_is_never_worse_and_every_game_adds_certainty(player, opponent):
    lost, drawn, won = (player.after([(opponent, score)]) for score in (0, 0.5, 1))
    assert lost.value < player.value < won.value
    assert lost.value < drawn.value < won.value
    assert drawn.deviation < player.deviation
