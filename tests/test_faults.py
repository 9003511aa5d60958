from benchmarks.faults import faults


def test_no_announced_move_is_lost_and_no_game_is_rated_twice_through_kills_of_every_part(
    tmp_path, models
):
    assert set(faults(tmp_path, games=20, kills=5, seed=7).values()) == {0}
