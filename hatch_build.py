"""Build hook: bundle the front end, and put the shaders in the wheel."""

import shutil
import subprocess
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface):
    def initialize(self, version, build_data):
        root = Path(self.root)
        # An sdist, which PKG-INFO marks, carries its bundle. One in a checkout may be stale.
        if not (root / "PKG-INFO").exists():
            bundle_front_end(root / "js")
        # An editable install reads the checkout's shaders, so that edits to them take effect.
        if self.target_name == "wheel" and version != "editable":
            build_data["force_include"][str(root / "wgsl")] = "gpugraph_widget/wgsl"


def bundle_front_end(js):
    npm = shutil.which("npm")
    if npm is None:
        raise SystemExit(
            "Building gpugraph-widget from a checkout or a git URL needs npm, to bundle the front "
            "end. Install Node.js 18 or later (Debian and Ubuntu: `sudo apt-get install npm`; "
            "without root: `conda install -c conda-forge nodejs`), or install a built wheel."
        )
    subprocess.run(
        [npm, "ci", "--include=dev", "--prefer-offline", "--no-audit"], cwd=js, check=True
    )
    subprocess.run([npm, "run", "build"], cwd=js, check=True)
