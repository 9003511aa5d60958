import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlor.arena.field import Entrant, Field
from parlor.arena.pairing import LONGEST_RUN, Idle, pair
from parlor.arena.routes import as_csv
from parlor.arena.scoring import Outcome, Sheet

WINNERS = {"W": "white", "D": None, "L": "black"}


@pytest.mark.parametrize(
    ("games", "points"),
    [
        ("W30 W30 W30 D30 W30", [2, 2, 4, 2, 2]),
        ("W30 W30 L30 W30", [2, 2, 0, 2]),
        ("D19 W30 D20", [0, 2, 1]),
        ("D30 D59 L30 D59 D60 W30 D30", [1, 0, 0, 0, 1, 2, 1]),
        ("W13! W14! W14! D30!", [2, 3, 5, 2]),
    ],
)
def test_points_streaks_short_draws_and_berserk(games, points):
    sheet = Sheet()
    for game in games.split():
        sheet.add(
            Outcome(WINNERS[game[0]], int(game[1:3]), ("white",) * ("!" in game)), "white", 1500
        )
    assert sheet.points == points


def field_of(**ratings):
    field = Field()
    field.entrants = {name: Entrant(name, name, rating) for name, rating in ratings.items()}
    return field


def test_a_tie_goes_to_performance_and_a_late_game_does_not_count():
    field = field_of(a=1900, b=1000, c=1200, d=1800)
    for game, counts in (("ab", True), ("cd", True), ("ba", False)):
        field.begin(game, *game)
        field.finish(game, Outcome("white", 30, counts=counts))
    assert [(one.name, one.sheet.performance) for one in field.ranked()] == [
        ("c", 2300),
        ("a", 1500),
        ("b", 1400),
        ("d", 700),
    ]


def test_names_stay_text_in_a_spreadsheet():
    field = field_of(**{"=1+1": 5, "007": 4, "@x": 3, 'Zoë, "Z"': 2})
    names = [
        line.split(",", 1)[1].rsplit(",", 5)[0]
        for line in as_csv(field).decode("utf-8-sig").splitlines()
    ]
    assert names == ["Name", "'=1+1", "'007", "'@x", '"Zoë, ""Z"""']


@given(st.integers(3, 24), st.integers())
def test_pairing_keeps_everybody_playing_without_rematches_or_long_runs(count, seed):
    rng, field = random.Random(seed), field_of(**{f"p{n}": 1000 + n for n in range(count)})
    rested = dict.fromkeys(field.entrants, 0)
    for moment in range(1, 60):
        idle = [
            Idle(e.player, e.rank, rested[e.player], e.last_opponent, e.run)
            for e in field.ranked()
            if not e.game
        ]
        for white, black in pair(idle, count):
            assert black.player != white.last_opponent
            field.begin(f"{moment}{white.player}", white.player, black.player)
        assert max(abs(entrant.run) for entrant in field.entrants.values()) <= LONGEST_RUN
        for game in [game for game in field.live if rng.random() < 0.4]:
            for entrant in field.finish(
                game, Outcome(rng.choice(list(WINNERS.values())), 40)
            ).values():
                rested[entrant.player] = moment
    assert min(len(entrant.sheet.points) for entrant in field.entrants.values()) >= 5


def test_two_alone_play_each_other_again_unless_one_has_blocked_the_other():
    one, two = Idle("a", 1, 0, "b", run=1), Idle("b", 2, 0, "a", run=-1)
    assert (pair([one, two], 2), pair([one, two], 4)) == ([(two, one)], [])
    assert pair([one, Idle("b", 2, 0, avoids=frozenset("a"))], 2) == []
