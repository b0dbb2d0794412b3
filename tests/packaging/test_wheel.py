"""The wheel is whole, and stands only on what it declares."""

import ast
import re
import sys
import tomllib
import zipfile

import pytest

from tests.packaging.conftest import ROOT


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


def test_imports_only_declared_dependencies(files):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = {re.match(r"\w+", line).group() for line in project["dependencies"]}
    modules = set()
    for name in filter(lambda name: name.endswith(".py"), files):
        for node in ast.walk(ast.parse(files[name])):
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                modules.add(node.module)
    imported = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names

    packages = {"IPython": "ipython", "PIL": "pillow"}
    assert {packages.get(name, name) for name in imported} - {"gpugraph_widget"} == declared
