from itertools import combinations, product

import pytest

from parlor.protocol.room import Chair
from parlor.room.floor import REACH, floor_for, point


@pytest.mark.parametrize("tables", range(2, 17))
def test_everybody_can_come_in_stand_up_and_get_between_the_tables(tables):
    floor = floor_for(tables)
    for person in range(32):
        assert floor.can_walk(*[point(floor.doorway(person))] * 2)
    for table, color in product(range(1, tables + 1), ("white", "black")):
        chair = Chair(table=table, color=color)
        seat, behind = point(floor.chair(chair)), point(floor.behind(chair))
        assert floor.can_walk(behind, behind)
        assert abs(behind - seat) < REACH
        assert not floor.can_walk(behind, behind + 4 * (seat - behind))
    for one, two in combinations(floor.plan.obstacles, 2):
        assert abs(point(one.start) - point(two.start)) > one.radius + two.radius + 30
