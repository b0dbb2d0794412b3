"""Kernels: WGSL templates, and the bindings and parameters read from their text."""

from __future__ import annotations

import itertools
import math
import re
import struct
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from gpugraph_widget.suggest import did_you_mean

_PACKAGE = Path(__file__).resolve().parent.parent
_TEMPLATES = jinja2.Environment(
    # A wheel holds the shaders inside the package; a checkout, beside src/.
    loader=jinja2.FileSystemLoader([_PACKAGE / "wgsl", _PACKAGE.parent.parent / "wgsl"]),
    undefined=jinja2.StrictUndefined,
    line_statement_prefix="#",
    keep_trailing_newline=True,
)


def _monomials(axes: str, highest: int) -> list[str]:
    """For "xy" and 2: x, y, xx, xy and yy."""
    return [
        "".join(factors)
        for degree in range(1, highest + 1)
        for factors in itertools.combinations_with_replacement(axes, degree)
    ]


_TEMPLATES.globals.update(comb=math.comb, monomials=_monomials)

_BINDING = re.compile(r"^var<(uniform|storage, read|storage, read_write)> (\w+):", re.MULTILINE)
_BINDING_TYPES = {
    "uniform": "uniform",
    "storage, read": "read-only-storage",
    "storage, read_write": "storage",
}
_FORMATS = {"u32": "I", "i32": "i", "f32": "f", "vec4f": "4f"}


@dataclass(frozen=True)
class Shader:
    """A kernel's final WGSL and its interface."""

    code: str
    workgroup: int
    bindings: dict[str, str]
    """WebGPU's buffer binding type by variable name, in binding order."""
    parameters: dict[str, str]
    """The `struct` format of each field of `Params`, in order."""

    def check_names(self, kernel: str, arguments: Mapping[str, object]) -> None:
        """Raise unless `arguments` names each storage buffer and parameter, and nothing else."""
        wanted = {name for name, kind in self.bindings.items() if kind != "uniform"}
        wanted.update(self.parameters)
        for name in arguments.keys() - wanted:
            raise TypeError(f"{kernel} has no argument {name!r}.{did_you_mean(name, wanted)}")
        if missing := wanted - arguments.keys():
            raise TypeError(f"{kernel} needs {', '.join(sorted(missing))}.")

    def pack(self, arguments: Mapping[str, object]) -> bytes:
        """The bytes of `Params`, padded to the 16 that a uniform binding is a multiple of."""
        layout = "<" + "".join(self.parameters.values()) + "4x" * (-len(self.parameters) % 4)
        return struct.pack(layout, *(arguments[name] for name in self.parameters))


@dataclass(frozen=True)
class Kernel:
    """The compute shader `wgsl/<name>.wgsl`; calling it gives values to its template variables."""

    name: str
    variables: tuple[tuple[str, Hashable], ...] = ()

    def __call__(self, **variables: Hashable) -> Kernel:
        return Kernel(self.name, tuple(sorted((dict(self.variables) | variables).items())))

    def pick(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Those of `values` that this kernel has a buffer or parameter for."""
        shader = load(self)
        return {
            name: values[name] for name in (*shader.bindings, *shader.parameters) if name in values
        }


def _render(name: str, variables: Mapping[str, object]) -> str:
    return re.sub(r"//.*", "", _TEMPLATES.get_template(f"{name}.wgsl").render(variables))


def _fields(code: str, name: str) -> dict[str, str]:
    body = "".join(re.findall(rf"struct {name} \{{(.*?)\}}", code, re.DOTALL))
    return {field: _FORMATS[kind] for field, kind in re.findall(r"(\w+): (\w+)", body)}


@cache
def struct_dtype(file: str, name: str) -> np.dtype[np.void]:
    """The NumPy type with the layout of the struct `name` in `wgsl/<file>.wgsl`."""
    fields = _fields(_render(file, {}), name)
    offsets, end = [], 0
    sizes = [np.dtype(kind).itemsize for kind in fields.values()]
    for size in sizes:  # WGSL aligns each of these types to its own size.
        offsets.append(end + -end % size)
        end = offsets[-1] + size
    return np.dtype(
        {
            "names": list(fields),
            "formats": list(fields.values()),
            "offsets": offsets,
            "itemsize": end + -end % max(sizes),
        }
    )


@cache
def constant(file: str, name: str) -> int:
    """The value of the `u32` constant `name` in `wgsl/<file>.wgsl`."""
    (digits,) = re.findall(rf"const {name} = (\w+)u;", _render(file, {}))
    return int(digits, 0)


@cache
def load(kernel: Kernel) -> Shader:
    """Render `kernel`, number its bindings, and read its interface."""
    code = _render(kernel.name, dict(kernel.variables)) + _render("include/prelude", {})
    bindings = {name: _BINDING_TYPES[space] for space, name in _BINDING.findall(code)}
    (workgroup,) = re.findall(r"const WORKGROUP = (\d+)u;", code)
    slots = itertools.count()
    code = _BINDING.sub(lambda found: f"@group(0) @binding({next(slots)}) {found[0]}", code)
    return Shader(code, int(workgroup), bindings, _fields(code, "Params"))
