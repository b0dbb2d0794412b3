"""What a user installs works with no checkout in sight."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.packaging.conftest import run

LAY_OUT_A_PATH = """
import json
import pandas as pd
import gpugraph_widget
from gpugraph_widget import Graph, GraphWidget

edges = pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"]})
layouts = [Graph(edges).layout(), GraphWidget(edges).layout().positions]
points = [layout.loc[["a", "b", "c"], ["x", "y"]].to_numpy().tolist() for layout in layouts]
print(json.dumps({"module": gpugraph_widget.__file__, "points": points}))
"""


@pytest.fixture(params=["wheel", "git"])
def requirement(request):
    if request.param == "wheel":
        return request.getfixturevalue("wheel")
    return f"git+{request.getfixturevalue('repository').as_uri()}"


def test_an_install_lays_out_a_graph(requirement, tmp_path):
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-cache-dir"]
    run(*pip, "--no-deps", "--no-build-isolation", "--target", site, requirement, cwd=tmp_path)

    env = {**os.environ, "PYTHONPATH": str(site)}
    result = json.loads(run(sys.executable, "-c", LAY_OUT_A_PATH, cwd=tmp_path, env=env))

    assert Path(result["module"]).is_relative_to(site)
    for a, b, c in np.array(result["points"]):
        assert np.linalg.norm(a - c) > max(np.linalg.norm(a - b), np.linalg.norm(b - c)) > 0


def test_building_a_checkout_without_npm_says_what_to_install(repository, without_npm, tmp_path):
    command = [sys.executable, "-m", "build", "-n", "--wheel", "-o", tmp_path]
    done = subprocess.run(command, cwd=repository, env=without_npm, capture_output=True, text=True)

    assert done.returncode != 0
    assert "apt-get install npm" in done.stdout + done.stderr
