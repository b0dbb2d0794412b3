import pytest

from gpugraph_widget.layouts.parameters import PARAMETERS
from tests.widget.samples import STAR


def control(widget, name):
    return next(child for child in widget.controls().children if child.description == name)


@pytest.mark.parametrize("name", PARAMETERS)
def test_each_parameter_has_a_control_that_goes_both_ways(widget, name):
    default = PARAMETERS[name].default
    choices = PARAMETERS[name].choices
    other = choices[-1] if choices else not default if isinstance(default, bool) else default / 2
    assert control(widget, name).value == default
    control(widget, name).value = other
    assert getattr(widget, name) == other
    setattr(widget, name, default)
    assert control(widget, name).value == default


@pytest.mark.parametrize("name", ["gravity", "scaling_ratio", "jitter_tolerance"])
@pytest.mark.parametrize("end", [0, 1])
def test_a_slider_stretches_to_any_allowed_value(widget, name, end):
    slider = control(widget, name)
    setattr(widget, name, limit := PARAMETERS[name].limits[end])
    assert getattr(widget, name) == slider.value == limit


def test_making_controls_leaves_a_settled_layout_alone(widget):
    widget.layout(gravity=80)
    iterations = widget.positions.attrs["iterations"]
    assert control(widget, "gravity").value == 80
    assert widget.positions.attrs["iterations"] == iterations


def test_closed_controls_are_replaced(widget):
    widget.controls().close()
    widget.gravity = 4
    assert control(widget, "gravity").value == 4


def test_a_views_rounding_of_an_earlier_value_is_not_a_move(widget):
    slider = control(widget, "scaling_ratio")
    widget.scaling_ratio = 20
    widget.scaling_ratio = 5
    for echo in (2, 20, 5):
        slider.set_state({"value": echo * (1 + 1e-15)})
        assert widget.scaling_ratio == 5
    slider.set_state({"value": 20})
    assert widget.scaling_ratio == 20


def test_the_weight_slider_is_disabled_without_weights(widget, make):
    weighted = make(STAR.assign(weight=2))
    assert control(widget, "edge_weight_influence").disabled
    assert not control(weighted, "edge_weight_influence").disabled


def test_the_method_menu_switches_a_live_layout_and_its_sliders(widget):
    def shown():
        return {c.description for c in widget.controls().children if c.layout.display != "none"}

    before = widget.layout().positions
    assert {"scaling_ratio", "gravity"} <= shown()
    assert not {"k", "charge"} & shown()
    control(widget, "method").value = "fruchterman_reingold"
    assert {"k", "cooling", "gravity"} <= shown()
    assert not {"scaling_ratio", "charge"} & shown()
    after = widget.positions
    assert after.attrs["method"] == "fruchterman_reingold"
    assert after.attrs["iterations"] > before.attrs["iterations"]
    assert widget.layout(seed=1).positions.attrs["method"] == "fruchterman_reingold"
    assert widget.layout("spring_electrical").method == "spring_electrical"
