import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simgame.planet import grid, space
from simgame.planet.space import Frame, Vec3

places = st.builds(grid.position, st.integers(-10, 10), st.integers(-250, 250))


def rotate(quaternion, vector):
    axis = Vec3(*quaternion[:3])
    twice = space.scale(space.cross(axis, vector), 2)
    return space.add(space.add(vector, twice, quaternion.w), space.cross(axis, twice))


@settings(derandomize=True, max_examples=60)
@given(places, st.integers(0, 359))
def test_the_quaternion_turns_the_axes_into_the_frame(place, yaw):
    frame = Frame.at(place, yaw)
    for axis, turned in zip((Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)), frame[1:], strict=True):
        assert rotate(frame.quaternion(), axis) == pytest.approx(turned, abs=1e-9)


@pytest.mark.parametrize(("yaw", "cell"), [(0, (0, 10)), (90, (10, 0)), (180, (0, -10)), (270, (-10, 0))])
def test_yaw_goes_clockwise_from_north(yaw, cell):
    goal = grid.position(*cell)
    assert space.travel(grid.LANDING_POINT, yaw, 10 * grid.CELL) == pytest.approx(goal, abs=1e-5)
    assert space.bearing(grid.LANDING_POINT, goal) == yaw


def test_going_towards_a_goal_shortens_the_arc_by_as_much():
    start, goal = grid.position(3, 40), grid.position(200, -90)
    assert space.arc(space.towards(start, goal, 50), goal) == pytest.approx(space.arc(start, goal) - 50)


@pytest.mark.parametrize(("row", "segments"), [(0, 200), (80, 200), (-81, 160), (155, 120), (156, 100), (250, 4)])
def test_a_row_has_five_columns_to_each_segment_of_its_band(row, segments):
    assert grid.columns(row) == 5 * segments


@settings(derandomize=True, max_examples=60)
@given(st.integers(-9, 9), st.integers(-249, 249), st.floats(-0.4, 0.4), st.floats(-0.4, 0.4))
def test_a_point_snaps_to_the_cell_that_it_is_in(east, north, aside, ahead):
    point = grid.position(east + aside, north + ahead, level=2)
    assert (grid.cell(point), grid.level(point)) == ((east, north), 2)
    assert grid.snap(point) == grid.position(east, north)


def test_rows_are_1_2579_m_apart_and_columns_narrow_with_latitude():
    assert space.distance(grid.position(0, 70), grid.position(0, 71)) == pytest.approx(1.2579, abs=1e-4)
    column = space.distance(grid.position(0, 70), grid.position(1, 70))
    assert column == pytest.approx(1.2579 * math.cos(math.radians(70 * 0.36)), abs=1e-4)


def test_steps_are_counted_across_the_far_side_of_the_planet():
    assert grid.steps(grid.position(499, 0), grid.position(-498, 4)) == pytest.approx(5)


def test_there_is_no_row_beyond_the_pole():
    with pytest.raises(ValueError, match="row 251 is beyond the pole"):
        grid.position(0, 251)
