def pytest_collectstart(collector):
    """Whether a cell shows a progress bar, on standard error, depends on the machine's speed."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("stderr",)
