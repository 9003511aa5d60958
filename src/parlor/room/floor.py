"""Where the furniture stands, and where a person can. A point is ``x + z * 1j``, in centimetres."""

import cmath
import math
from functools import cache

from parlor.protocol.room import Chair, FloorPlan, Obstacle, Place, TablePlan

SPEED = 300
REACH = 190
_BETWEEN_TABLES = 275
_SMALLEST_RING = 360
_AISLE = 340
_WALL_FURNITURE = 95
_CHAIR = 66
_TABLE_RADIUS, _SETTEE_RADIUS = 72, 115
_SLACK = 30
"""Steps cut the corners of the curve that was really walked."""


def point(place: Place) -> complex:
    return complex(place.x, place.z)


def _place(at: complex, facing: complex = -1j) -> Place:
    heading = round(math.degrees(cmath.phase(facing * 1j))) % 360
    return Place(x=round(at.real), z=round(at.imag), heading=heading)


class Floor:
    """A ring of tables, numbered clockwise from the wall, with White's back to the middle."""

    def __init__(self, tables: int) -> None:
        ring = max(_SMALLEST_RING, round(tables * _BETWEEN_TABLES / math.tau))
        self._ring = ring
        self._outwards = [cmath.rect(1, (n + 0.5) / tables * math.tau) * -1j for n in range(tables)]
        placed = [
            TablePlan(
                middle=_place(out * ring, out),
                white=_place(out * (ring - _CHAIR), out),
                black=_place(out * (ring + _CHAIR), -out),
            )
            for out in self._outwards
        ]
        self.plan = FloorPlan(
            half_width=ring + _AISLE,
            walkable=ring + _AISLE - _WALL_FURNITURE,
            speed=SPEED,
            reach=REACH,
            tables=placed,
            obstacles=[
                Obstacle(start=_place(0), end=_place(0), radius=_SETTEE_RADIUS),
                *(Obstacle(start=t.white, end=t.black, radius=_TABLE_RADIUS) for t in placed),
            ],
        )

    def doorway(self, person: int) -> Place:
        """Side by side, so that nobody arrives inside anybody else."""
        across = (person % 8 + 1) // 2 * 60 * (-1) ** person
        return _place(complex(across, self.plan.walkable - 40 - person // 8 % 2 * 55))

    def chair(self, chair: Chair) -> Place:
        table = self.plan.tables[chair.table - 1]
        return table.white if chair.color == "white" else table.black

    def behind(self, chair: Chair) -> Place:
        facing = self._outwards[chair.table - 1] * (1 if chair.color == "white" else -1)
        return _place(point(self.chair(chair)) - facing * (_TABLE_RADIUS + 3), facing)

    def can_walk(self, start: complex, end: complex) -> bool:
        if max(abs(end.real), abs(end.imag)) > self.plan.walkable + 1:
            return False
        parts = int(abs(end - start) / _SLACK / 2) + 1
        return all(self._is_clear(start + (end - start) * (n + 1) / parts) for n in range(parts))

    def _is_clear(self, at: complex) -> bool:
        if abs(at) < _SETTEE_RADIUS - _SLACK:
            return False
        tables = len(self._outwards)
        nearest = self._outwards[int(cmath.phase(at * 1j) % math.tau / math.tau * tables) % tables]
        off = at / nearest - self._ring
        return math.hypot(max(0, abs(off.real) - _CHAIR), off.imag) >= _TABLE_RADIUS - _SLACK


@cache
def floor_for(tables: int) -> Floor:
    return Floor(tables)
