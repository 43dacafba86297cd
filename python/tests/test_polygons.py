import json
import math
import pickle
import warnings
from xml.etree import ElementTree

import geopandas
import numpy as np
import pytest
import shapely
from shapely.geometry import mapping, shape

import gridwright
from gridwright import inscribed_rectangle, inscribed_rectangles

LOT = [(0, 0), (4, 3), (2.5, 5), (-1.5, 2)]
BOW_TIE = shapely.Polygon([(0, 0), (2, 2), (2, 0), (0, 2)])
THIN_RING = shapely.Point(0, 0).buffer(1, 500).difference(shapely.Point(0, 0).buffer(0.99, 500))


def blob(random):
    centres = shapely.points(random.uniform(0, 10, (12, 2)))
    discs = shapely.buffer(centres, random.uniform(0.3, 3, 12), quad_segs=3)
    return shapely.union_all(discs[:8]).difference(shapely.union_all(discs[8:]).buffer(-0.2))


def test_every_form_of_a_polygon_gives_the_same(tmp_path):
    lot = shapely.Polygon(LOT)
    feature = {"type": "Feature", "properties": {"any": object()}, "geometry": lot}
    (tmp_path / "lot.wkt").write_text(lot.wkt)
    arrays = {"type": "Polygon", "coordinates": [np.array(LOT, np.float32)]}
    forms = [lot, lot.exterior, lot.wkt, mapping(lot), json.dumps(mapping(lot)), feature, arrays]
    forms += [tmp_path / "lot.wkt", str(tmp_path / "lot.wkt"), shapely.force_3d(lot, 7)]
    found = [inscribed_rectangle(form, any_angle=True) for form in forms]
    for vertices in (LOT, np.array([LOT]), np.array(LOT)[:, None]):
        found.append(inscribed_rectangle(vertices=vertices, any_angle=True))
    assert set(found) == {found[0]}
    assert (found[0].width, found[0].height, found[0].center) == (5, 2.5, (1.25, 2.5))
    assert shape(found[0]).equals(lot)


def test_shapely_agrees_that_rectangles_are_inside_and_apart():
    random = np.random.default_rng(14)
    for polygon in (blob(random) for _ in range(30)):
        found = inscribed_rectangle(polygon, any_angle=True, top=3, aspect=(1.7, 1))
        assert len(found) == 3
        for nth, rectangle in enumerate(found):
            assert polygon.covers(shape(rectangle))
            assert rectangle.area == pytest.approx(shape(rectangle).area)
            assert rectangle.width == pytest.approx(1.7 * rectangle.height)
            assert rectangle.area <= rectangle.bound <= 1.001 * rectangle.area
            assert all(shape(other).relate(shape(rectangle))[0] == "F" for other in found[:nth])


def test_what_is_refused_is_what_shapely_calls_invalid():
    random = np.random.default_rng(1)
    for vertices in random.uniform(0, 1, (300, 5, 2)):
        if shapely.Polygon(vertices).is_valid:
            assert inscribed_rectangle(vertices=vertices).area > 0
        else:
            with pytest.raises(ValueError, match="crosses itself at"):
                inscribed_rectangle(vertices=vertices)


def test_a_table_gets_one_answer_a_row():
    random = np.random.default_rng(2)
    polygons = [blob(random) for _ in range(20)]
    table = geopandas.GeoDataFrame(geometry=[*polygons, None, shapely.Polygon()], crs=32633)
    each = [inscribed_rectangle(polygon, angle=30) for polygon in polygons]
    assert inscribed_rectangles(table.geometry, angle=30) == [*each, None, None]
    assert inscribed_rectangles(table, angle=30, threads=1) == [*each, None, None]
    assert inscribed_rectangles(table.__geo_interface__, angle=30) == [*each, None, None]
    assert inscribed_rectangles([]) == []


def test_an_invalid_polygon_is_named():
    polygons = [shapely.box(0, 0, 1, 2), BOW_TIE, shapely.Point(0, 0)]
    with pytest.raises(ValueError, match=r"feature 1: the outer ring crosses itself at \(1, 1\)"):
        inscribed_rectangles(polygons)
    with pytest.raises(ValueError, match="feature 1"):
        inscribed_rectangles([THIN_RING, BOW_TIE], any_angle=True, gap=1e-9, time_limit=None)
    with pytest.warns(UserWarning, match="feature [12]"):
        found = inscribed_rectangles(polygons, on_invalid="warn")
    assert [rectangle and rectangle.area for rectangle in found] == [2, None, None]
    with pytest.raises(ValueError, match="vertex 1 of the outer ring is not a finite number"):
        inscribed_rectangle(vertices=[(0, 0), (math.nan, 0), (1, 1)])


def test_degrees_become_metres_as_on_the_ellipsoid(tmp_path):
    lots = geopandas.GeoSeries([shapely.box(13.4, 52.5, 13.401, 52.501)], crs=4326)
    area, _ = lots.crs.get_geod().geometry_area_perimeter(lots[0])
    in_metres, in_degrees = pytest.approx(area, rel=1e-6), pytest.approx(1e-6)
    assert inscribed_rectangles(lots)[0].area == in_metres
    assert inscribed_rectangle(lots).area == in_metres
    assert inscribed_rectangle(lots[0], lonlat=True).area == in_metres
    assert inscribed_rectangle(vertices=lots[0].exterior.coords, lonlat=True).area == in_metres
    assert inscribed_rectangles(lots, lonlat=False)[0].area == in_degrees
    for bare in (lots[0], mapping(lots[0])):
        assert inscribed_rectangle(bare).area == in_degrees
    plan = {
        "type": "Feature",
        "properties": {"crs": 1},
        "geometry": mapping(shapely.box(0, 0, 2, 5)),
    }
    assert inscribed_rectangle("\ufeff" + json.dumps(plan)).area == 10
    with pytest.raises(ValueError, match="counts in grad"):
        inscribed_rectangles(lots.to_crs(4807))

    path = tmp_path / "lot.geojson"
    path.write_text(shapely.to_geojson(lots[0]))
    with pytest.warns(UserWarning, match="sizes are in metres; if they are not, give lonlat=False"):
        found = inscribed_rectangles([path, lots[0], f"SRID=4326;{lots[0].wkt}"])
    assert [rectangle.area for rectangle in found] == [in_metres, in_degrees, in_metres]


def test_a_mask_takes_its_rules_and_a_margin():
    y, x = np.mgrid[:201, :201]
    heights = np.maximum(100 - abs(x - 100) - abs(y - 100), 0)
    turned = inscribed_rectangle(heights, any_angle=True, threshold=50)
    assert abs(turned.angle) == pytest.approx(45, abs=1) and 4700 < turned.area < 5000
    assert inscribed_rectangle(heights, any_angle=True, threshold=50, margin=5).area < 3300
    assert inscribed_rectangle(heights).area == gridwright.largest_rectangle(heights).area
    assert inscribed_rectangle(np.zeros((3, 3)), any_angle=True) is None


def test_the_time_limit_gives_the_best_so_far():
    with pytest.warns(UserWarning, match="time_limit"):
        found = inscribed_rectangle(THIN_RING, any_angle=True, time_limit=0)
    assert not found.complete and THIN_RING.covers(shape(found))
    # A chord of the outer circle that touches the inner one, and two thirds of the breadth.
    assert found.bound > 2 * math.sqrt(1 - (0.99 + 0.02 / 3) ** 2) * 0.02 / 3


def test_results_pickle_and_draw():
    for found in (inscribed_rectangle(vertices=LOT), inscribed_rectangle(np.eye(4), angle=45)):
        assert pickle.loads(pickle.dumps(found)) == found
        assert ElementTree.fromstring(found._repr_svg_()).tag.endswith("svg")


def test_vertices_are_not_silently_a_mask():
    with pytest.warns(UserWarning, match="vertices"):
        assert gridwright.largest_rectangle(LOT).area == 4
    with pytest.raises(TypeError, match="vertices="):
        inscribed_rectangle([(0, 0), (1, 0), (1, 1), (0, 1)])
    with pytest.raises(TypeError, match="inscribed_rectangle"):
        gridwright.largest_rectangle(shapely.Polygon(LOT))
    with warnings.catch_warnings(action="error"):
        assert gridwright.largest_rectangle([[0, 1], [1, 1], [1, 1]]).area == 4


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"margin": 1}, "margin is for masks"),
        ({"center": True}, "center is for upright"),
        ({"angle": 3, "any_angle": True}, "not both"),
        ({"angle": math.inf}, "angle must be a finite"),
        ({"gap": "1"}, "percentage"),
        ({"gap": 0}, "a gap must be"),
        ({"aspect": (0, 1)}, "aspect ratio"),
        ({"aspect": 2}, "a width and a height"),
        ({"time_limit": -1}, "time_limit"),
        ({"rotate": True}, "unexpected keyword"),
    ],
)
def test_bad_options_are_named(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        inscribed_rectangle(vertices=LOT, **options)


def test_top_gives_each_polygon_a_list():
    corner = "POLYGON ((0 0, 9 0, 9 2, 1 2, 1 6, 0 6))"
    found = gridwright.inscribed_rectangles([corner, None], top=3)
    assert [[rect.area for rect in rects] for rects in found] == [[18, 4], []]
