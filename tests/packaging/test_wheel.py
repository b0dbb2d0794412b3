"""The wheel is whole, and stands only on what it declares."""

import ast
import re
import sys
import tomllib
import zipfile

import pytest

from tests.packaging.conftest import ROOT

ON_DEMAND = {"networkx", "pyarrow"}
"""Imported only by the calls that give or take their objects."""


@pytest.fixture(scope="module")
def files(wheel):
    """The text of each file in the wheel's package, by its path there."""
    with zipfile.ZipFile(wheel) as archive:
        return {
            name.removeprefix("gpugraph_widget/"): archive.read(name).decode()
            for name in archive.namelist()
            if name.startswith("gpugraph_widget/")
        }


def test_holds_every_shader_the_bundle_and_the_type_marker(files, repository):
    shaders = {path.relative_to(repository).as_posix() for path in repository.rglob("*.wgsl")}

    assert shaders
    assert shaders | {"static/widget.js", "static/widget.css", "py.typed"} <= set(files)
    assert "static/page.js" in files


@pytest.mark.parametrize("name", ["static/widget.js", "static/widget.css"])
def test_the_front_end_refers_to_no_network_resource(files, name):
    code = re.sub(r"/\*!.*?\*/", "", files[name], flags=re.DOTALL)  # Licences cite their homes.
    addresses = re.findall(r"""(?:(?:https?|wss?):|["'`(])//[\w-]+\.[^\s"'`)]+""", code)
    xml_namespaces = re.compile(r"http://www\.w3\.org/(XML/)?\d{4}/")

    assert [address for address in addresses if not xml_namespaces.match(address)] == []
    assert re.findall(r"""\bimport\s*[("'{*]|@import|\burl\((?!["']?data:)""", code) == []


def imported(statements):
    """The packages, outside Python's own and this one, that the import statements name."""
    modules = set()
    for node in statements:
        if isinstance(node, ast.Import):
            modules.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            modules.add(node.module)
    tops = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    packages = {"IPython": "ipython", "PIL": "pillow"}
    return {packages.get(top, top) for top in tops - {"gpugraph_widget"}}


def test_imports_only_declared_dependencies(files):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = {re.match(r"\w+", line).group() for line in project["dependencies"]}
    trees = [ast.parse(text) for name, text in files.items() if name.endswith(".py")]

    assert imported(node for tree in trees for node in tree.body) <= declared
    assert imported(node for tree in trees for node in ast.walk(tree)) == declared | ON_DEMAND
