from datetime import date

import ipywidgets
import matplotlib
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpugraph_widget import GraphWidget
from gpugraph_widget.picture.scales import SCALES, scaled
from gpugraph_widget.picture.settings import SETTINGS
from gpugraph_widget.picture.style import MISSING, RAMP_TOP
from tests.picture.styled import by_edge, hexes, node_colors, radii, rows, ticks

EDGES = pd.DataFrame(
    [("d", "a", 4.0, "x"), ("b", "c", 1, "y"), ("a", "d", 2, "y"), ("c", "c", 3, "x"),
     ("a", "b", 2, None), ("c", "a", 5, "y")],
    columns=["source", "target", "weight", "kind"],
)  # fmt: skip
NODES = pd.DataFrame(
    {
        "id": ["d", "b", "e", "a", "c"],
        "team": ["x", "y", None, "x", "x"],
        "age": [10, 20, np.nan, 50, 30],
        "keep": [True, False, True, True, False],
    }
)
RED, BLUE = "#ff0000", "#0000ff"


@pytest.fixture
def w(styled):
    return styled(EDGES, nodes=NODES)


def lone(count):
    return {"edges": pd.DataFrame(), "nodes": pd.DataFrame({"id": range(count)})}


def test_each_form_of_the_same_values_gives_the_same_colours(w):
    w.node_color = "team"
    expected = node_colors(w)
    assert expected["d"] == expected["a"] != expected["b"] != expected["e"]
    team = w.nodes["team"]
    for form in (team, team[::-1], team.dropna().to_dict(), team.to_numpy(), team.tolist()):
        w.node_color = form
        assert node_colors(w) == expected
        assert rows(w) == [("x", 3), ("y", 1), ("missing", 1)]


@pytest.mark.parametrize("red", ["red", "r", "#f00", (1, 0, 0), (1.0, 0.0, 0.0, 1.0)])
def test_a_constant_colour_has_no_legend(w, red):
    w.set_style(node_color=red, edge_color=red)
    assert set(node_colors(w).values()) == set(hexes(w.style.edge_colors, 5)) == {RED}
    assert w.style.legends == ()


def test_a_column_wins_over_a_colour_of_the_same_name(w):
    w.nodes["tan"] = list("ppqqq")
    w.node_color = "tan"
    assert rows(w) == [("p", 2), ("q", 3)]


@pytest.mark.parametrize("dtype", [float, "Int64", "int64[pyarrow]"])
@pytest.mark.parametrize(
    ("title", "numbers", "are_groups"),
    [
        ("fraud", [0, 1, 1], True),
        ("modularity_class", [0, 7, 7], True),
        (" Cluster ID", [-1, 3, 3], True),
        ("cluster_size", [2, 7, 7], False),
        ("subgroups", [2, 7, 7], False),
        ("triangles", [0, 1, 1], False),
    ],
)
def test_flags_and_numbered_groups_are_categories(w, title, numbers, are_groups, dtype):
    w.node_color = pd.Series(numbers, list("abc"), dtype, title)
    groups = [(str(numbers[0]), 1), (str(numbers[1]), 2)]
    assert rows(w) == [*groups * are_groups, ("missing", 2)]
    w.node_color_scale = "linear"
    assert rows(w) == [("missing", 2)]


@pytest.mark.parametrize("title", ["share", "cluster"])
def test_fractions_are_never_groups(w, title):
    w.node_color = pd.Series([0, 0.5, 1], list("abc"), name=title)
    assert rows(w) == [("missing", 2)]


def test_values_that_are_colours_are_used_as_they_are(w):
    w.set_style(node_color={"a": "red", "b": "#0000ff", "c": (1, 0, 0)}, default_node_color="black")
    assert node_colors(w) == {"a": RED, "b": BLUE, "c": RED, "d": "#000000", "e": "#000000"}
    w.node_color = np.eye(5)[:, :3]
    assert node_colors(w)["d"] == RED
    w.node_color = ["m", "w", "m", "C1", "0"]
    assert rows(w) == [("0", 1), ("C1", 1), ("m", 2), ("w", 1)]


def test_more_literal_colours_than_codes_are_approximated(styled):
    wanted = matplotlib.colormaps["turbo"].resampled(1000)(np.arange(1000))[:, :3]
    wanted += np.random.default_rng(0).uniform(-0.01, 0.01, wanted.shape)
    colors = styled(**lone(1000), node_color=wanted.clip(0, 1)).style.node_colors
    assert np.abs(colors.light[colors.codes, :3] / 255 - wanted).max() < 0.06


def test_more_groups_than_colours_leave_an_honest_other(styled):
    groups = np.repeat(np.arange(30), np.arange(1, 31))
    w = styled(**lone(len(groups)), node_color=pd.Categorical(groups))
    assert rows(w) == [*((str(group), group + 1) for group in range(10, 30)), ("10 others", 55)]
    for theme in ("light", "dark"):
        assert len(set(hexes(w.style.node_colors, 0, theme))) == 21
    for entry in w.style.legends[0].entries:
        assert np.count_nonzero(w.style.node_colors.codes == entry.code) == entry.count


def test_palettes_by_name_list_and_mapping(w):
    w.set_style(node_color="team", node_color_palette="Set1")
    assert node_colors(w)["d"] == matplotlib.colors.to_hex(matplotlib.colormaps["Set1"](0))
    w.node_color_palette = ["red"]
    assert rows(w) == [("x", 3), ("1 other", 1), ("missing", 1)]
    w.node_color_palette = {"y": "blue", "unused": "green", "x": "red"}
    assert (node_colors(w)["b"], node_colors(w)["a"]) == (BLUE, RED)
    assert rows(w) == [("y", 1), ("x", 3), ("missing", 1)]


def test_a_palette_makes_categories_of_numbers_unless_it_is_continuous(w):
    w.set_style(node_color="age", node_color_palette="tab10")
    assert rows(w)[0] == ("10", 1)
    w.node_color_palette = "Viridis"
    assert node_colors(w)["a"] == "#fde725"


@pytest.mark.parametrize(
    ("scale", "norm"),
    [("linear", matplotlib.colors.Normalize(10, 50)), ("log", matplotlib.colors.LogNorm(10, 50))],
)
def test_a_gradient_agrees_with_matplotlib(w, scale, norm):
    w.set_style(node_color="age", node_color_gradient="magma", node_color_scale=scale)
    known = w.nodes["age"].notna().to_numpy()
    expected = matplotlib.colormaps["magma"](norm(w.nodes["age"].to_numpy()[known]), bytes=True)
    colors = w.style.node_colors
    np.testing.assert_allclose(colors.light[colors.codes[known]].astype(int), expected, atol=4)
    assert colors.codes[~known] == [MISSING]


def test_a_range_clips_and_the_legend_says_so(w):
    w.set_style(node_color="age", node_color_range=(20, 30), node_color_gradient=["red", "blue"])
    assert [node_colors(w)[node] for node in "dbca"] == [RED, RED, BLUE, BLUE]
    assert ticks(w) == ["≤ 20", "25", "≥ 30"]


@pytest.mark.parametrize("zeros", [0, 300])
def test_skewed_numbers_use_much_of_the_gradient(zeros):
    values = np.append(np.random.default_rng(0).pareto(0.8, 1000) + 1, np.zeros(zeros))
    assert np.quantile(scaled(pd.Series(values), None, "x").shares, 0.9) > 0.2


def test_heavy_tails_on_both_sides_use_much_of_the_gradient():
    rng = np.random.default_rng(0)
    heavy, normal = rng.standard_cauchy(1000), rng.normal(size=100_000)
    assert np.ptp(np.quantile(scaled(pd.Series(heavy), None, "x").shares, [0.1, 0.9])) > 0.2
    evenly = (normal - normal.min()) / np.ptp(normal)
    np.testing.assert_allclose(scaled(pd.Series(normal), None, "x").shares, evenly, atol=1e-12)


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([48.8412, 48.8794], ["48.8412", "48.86", "48.8794"]),
        ([1e6, 1e6 + 0.5], ["1,000,000", "1,000,000.2", "1,000,000.5"]),
        ([1990, 2024], ["1990", "2010", "2024"]),
        (pd.to_timedelta(["12h", "10D"]), ["0.5 days", "5 days", "10 days"]),
        (pd.to_timedelta(["0s", "90s"]), ["0 s", "50 s", "90 s"]),
    ],
)
def test_ticks_are_told_apart_in_a_unit_that_suits(values, labels):
    assert [label for label, _ in scaled(pd.Series(values), "linear", "x").marks] == labels


DATE_KINDS = {
    "pandas": lambda days: days,
    "zoned": lambda days: days.dt.tz_localize("UTC"),
    "date": lambda days: days.dt.date,
    "datetime": lambda days: days.astype(object),
    "period": lambda days: days.dt.to_period("D"),
    "arrow": lambda days: days.dt.date.astype("date32[pyarrow]"),
}


@pytest.mark.parametrize("year", [2020, 1492, 9999])
@pytest.mark.parametrize("kind", DATE_KINDS)
def test_dates_are_a_scale(w, kind, year):
    days = [f"{year}-01-0{day}" if day else "NaT" for day in (1, 3, None, 5, 2)]
    w.node_color = DATE_KINDS[kind](pd.Series(np.array(days, "M8[s]"), w.nodes.index))
    assert w.style.node_colors.codes.tolist() == [0, 127, MISSING, RAMP_TOP, 64]
    assert ticks(w) == [f"{year}-01-01", f"{year}-01-05"]
    w.node_color_range = date(year, 1, 2), date(year, 1, 4)
    assert w.style.node_colors.codes.tolist() == [0, 127, MISSING, RAMP_TOP, 0]
    with pytest.raises(ValueError, match="holds dates, but node_color_range holds numbers"):
        w.node_color_range = 0, 1


@settings(max_examples=150)
@given(
    st.lists(st.floats(width=32) | st.integers(-5, 5), max_size=12),
    st.sampled_from([None, "area", *set(SCALES) - {"log"}]),
)
def test_any_scale_keeps_order_and_places_exactly_the_finite_values(numbers, kind):
    values = np.sort(np.array(numbers, float))
    scale = scaled(pd.Series(values), kind, "x")
    np.testing.assert_array_equal(np.isfinite(scale.shares), np.isfinite(values))
    for shares in (scale.shares[np.isfinite(values)], [share for _, share in scale.marks]):
        assert (np.diff([0, *shares, 1]) >= 0).all()


def test_naming_an_analysis_runs_it_once_and_follows_its_column(w):
    w.set_style(node_color="component", node_size="triangles")
    assert rows(w) == [("0", 4), ("1", 1)]
    assert radii(w)["a"] > radii(w)["d"]
    w.nodes["triangles"] = [9, 0, 0, 0, 0]
    w.node_size = "triangles"
    assert radii(w)["a"] < radii(w)["d"]
    w.bfs("d")
    w.node_color = "depth"
    w.bfs("b")
    assert w.style.node_colors.codes.tolist() == [RAMP_TOP, 0, MISSING, 127, 127]


def test_unreached_distances_are_neutral(w):
    w.shortest_paths("a")
    w.node_color = "distance"
    assert rows(w) == [("infinite", 1)]


def test_sizes_in_pixels(w):
    w.node_size = 7
    assert list(radii(w).values()) == pytest.approx([7] * 5)
    w.set_style(node_size="age", node_size_range=(2, 10), node_size_scale="lin")
    assert radii(w) == pytest.approx({"d": 2, "b": 4, "c": 6, "a": 10, "e": 2}, rel=0.01)
    assert rows(w, "node_size") == [("missing", 1)]
    w.set_style(node_size=None, node_size_scale=None)
    assert (radii(w)["e"], radii(w)["a"]) == pytest.approx((2, 10))


def test_edge_values_reach_the_right_edges(w):
    w.set_style(edge_size="weight", edge_size_range=(1, 6), edge_color="kind")
    expected = pytest.approx({"ad": 6, "bc": 1, "cc": 3, "ab": 2, "ac": 5}, abs=0.02)
    weights = w.edges.set_index(["target", "source"])["weight"]
    for form in ("weight", w.edges["weight"], weights.to_numpy(), weights[::-1], weights.to_dict()):
        w.edge_size = form
        assert by_edge(w, w.style.edge_widths.table[w.style.edge_widths.codes]) == expected
    assert rows(w, "edge_color") == [("x", 2), ("y", 2), ("missing", 1)]


def test_directed_edges_are_told_apart_and_can_follow_their_nodes(styled):
    w = styled(EDGES, directed=True, edge_filter={("d", "a"): True}, edge_color_from="target")
    assert [pair for pair, shown in by_edge(w, w.style.shown_edges).items() if shown] == ["da"]
    w.node_color = {"a": "red", "d": "blue"}
    colors = by_edge(w, hexes(w.style.edge_colors, 6))
    assert (colors["da"], colors["ad"]) == (RED, BLUE)


def test_filters(w):
    for form in ("keep", w.nodes["keep"][::-1], NODES["keep"].to_numpy(), ["a", "d", "e"]):
        w.node_filter = form
        assert w.style.shown_nodes.tolist() == NODES["keep"].tolist()
    w.edge_filter = w.edges["weight"] > 4
    assert {pair for pair, shown in by_edge(w, w.style.shown_edges).items() if shown} == {
        "ad",
        "ac",
    }
    w.set_style(node_filter=None, edge_filter=None)
    assert w.style.shown_nodes is w.style.shown_edges is None


def test_labels_are_exact_text(styled):
    big = 2**53 + 1
    w = styled(pd.DataFrame({"source": [big, big + 1], "target": [big + 1, -3]}))
    assert w.style.labels.text(range(3)) == list(map(str, w.nodes.index))
    for form in ({big: big}, pd.Series([big], [big])):
        w.node_label = form
        assert sorted(w.style.labels.text(range(3))) == ["", "", str(big)]
    for amounts in ([12345.67, -250.5, 1e9], [0.004163, 33.64, 0], [3.93e-05, 1e20, -7]):
        w.node_label = np.array(amounts, float)
        assert list(map(float, w.style.labels.text(range(3)))) == amounts
    w.node_label = np.array(["2020-01-02", "2020-01-02T03:04", "NaT"], "M8[s]")
    assert w.style.labels.text(range(3)) == ["2020-01-02", "2020-01-02 03:04:00", ""]
    w.node_label = np.float16([0.5, 2, np.nan])
    assert w.style.labels.text(range(3)) == ["0.5", "2", ""]
    w.node_label = False
    assert w.style.labels is None


def test_a_column_named_label_is_the_default(styled):
    w = styled(EDGES, nodes=NODES.assign(label=["</script>", "é", None, "NAN", "😀"]))
    assert w.style.labels.text([0, 2, 3]) == ["</script>", "", "NAN"]
    w.node_label = "id"
    assert w.style.labels.text([0]) == ["d"]


def test_only_what_changed_is_new_and_observers_hear_once(w):
    w.set_style(node_size="age", edge_size="weight", node_filter="keep")
    heard = []
    w.observe(heard.append, ["style", "node_color"])
    w.set_style(node_color="team", node_color_palette="Set2")
    style, color = heard
    changed = {name for name, part in vars(style.new).items() if part is not vars(style.old)[name]}
    assert changed == {"node_colors", "legends"}
    assert (color.old, color.new) == (None, "team")


def test_later_changes_to_the_callers_objects_change_nothing(w):
    ages, names, palette = np.arange(5.0), w.nodes["team"].copy(), ["red", "blue"]
    w.set_style(node_size=ages, node_label=names, node_color=names, node_color_palette=palette)
    ages[0], names.iloc[0], palette[0] = 99, "z", "green"
    w.set_style(node_size_scale="linear", default_node_color="black")
    assert radii(w)["d"] == min(radii(w).values())
    assert (node_colors(w)["d"], w.style.labels.text([0])) == (RED, ["x"])


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("node_color", "taem", "Did you mean 'team'"),
        ("node_color", "triangels", "Did you mean 'triangles'"),
        ("node_color", "purpel", "Did you mean 'purple'"),
        ("node_color", [1, 2], "length 2"),
        ("node_color", {"z": 1}, "No node has the id 'z'"),
        ("node_color", (255, 0, 0), "from 0 to 1"),
        ("node_color", 3, "cannot take 3"),
        ("node_color", [[1]] * 5, "cannot be categories"),
        ("node_color", pd.DataFrame({"a": range(5)}), "flat array"),
        ("node_color_palette", "tab11", "Did you mean"),
        ("node_color_palette", [], "no colours"),
        ("node_color_gradient", ["red"], "at least two"),
        ("node_color_range", (3, 1), "rising"),
        ("node_color_scale", "lg", "Did you mean 'log'"),
        ("node_size", "team", "must hold numbers"),
        ("node_size", -1, "above 0"),
        ("node_size", [0, 1, 2, 3, 4], "symlog"),
        ("node_size_range", (0, 5), "above 0"),
        ("node_label", "nmae", "not a column"),
        ("node_filter", "age", "True and False"),
        ("edge_size", EDGES["weight"], "5 distinct edges"),
        ("edge_size", pd.Series(range(5))[::-1], "another index"),
        ("edge_size", {("d", "b"): 1}, "not an edge"),
        ("edge_size", {("d", "a"): 1, ("a", "d"): 2}, "more than once"),
        ("edge_size", {"d": 1}, "must be pairs"),
        ("edge_filter", "weight", "True and False"),
        ("edge_color_from", "source", "the other to None"),
        ("node_colour", "red", "Did you mean 'node_color'"),
    ],
)
def test_a_refused_setting_changes_nothing(w, name, value, message):
    w.set_style(node_color="team", node_size_scale="log", node_size="age", edge_color="red")
    style, before = w.style, [getattr(w, setting) for setting in SETTINGS]
    with pytest.raises((KeyError, TypeError, ValueError), match=message):
        w.set_style(**{"edge_size": 3, name: value})
    assert w.style is style
    assert [getattr(w, setting) for setting in SETTINGS] == before


def test_a_refused_keyword_leaves_no_widget_open():
    before = set(ipywidgets.widget._instances)
    with pytest.raises(ValueError, match="neither a colour nor"):
        GraphWidget(EDGES, node_color="nothing")
    assert set(ipywidgets.widget._instances) <= before


def test_an_empty_graph_takes_any_channel(styled):
    w = styled(pd.DataFrame(), node_color="component", node_size="degree", edge_size=[])
    assert len(w.style.node_colors.codes) == len(w.style.node_sizes.levels) == 0


def test_new_data_keeps_what_still_fits(w):
    w.set_style(
        node_color=["red", "blue", "red", "red", "blue"],
        node_size="degree",
        node_label="team",
        node_filter=NODES["keep"].to_numpy(),
        edge_size={("a", "b"): 1, ("a", "d"): 2},
        edge_color=np.arange(5),
    )
    heard = []
    w.observe(heard.append, "style")
    edges = pd.DataFrame({"source": ["z", "b"], "target": ["a", "a"]})
    with pytest.warns(UserWarning, match="was reset") as warned:
        w.replace_data(edges, nodes=pd.DataFrame({"id": ["z"]}))
    assert [str(one.message).split()[0] for one in warned] == ["node_label", "edge_color"]
    assert len(heard) == 1
    assert (node_colors(w)["a"], node_colors(w)["b"]) == (RED, BLUE)
    assert max(radii(w), key=radii(w).get) == "a"
    assert set(w.nodes.index[w.style.shown_nodes]) == {"a", "z"}
    assert rows(w, "edge_size") == [("missing", 1)]
    assert w.node_label is w.edge_color is None
