from fracas.core.grid import Map
from fracas_ui.map.name_places import NamePlaces


def test_a_name_never_hangs_over_the_edge_of_the_map():
    grid = Map(width=6, height=4)
    for x in range(grid.width):
        for y in range(grid.height):
            middle = NamePlaces(grid, [(x, y)]).take((x, y), 1.2, 0.5)
            assert 0.6 <= middle.x() <= grid.width - 0.6
            assert 0.25 <= middle.y() <= grid.height - 0.25
