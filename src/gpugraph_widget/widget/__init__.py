"""The notebook widget: traits, messages, the frame stream and sliders."""

from gpugraph_widget.widget.widget import GraphWidget

__all__ = ["GraphWidget"]
