"""Parses the names of wgpu's C types all at once.

cffi parses each name on its first use, together with every typedef of the header. Opening a device
and running a kernel uses about forty, which takes longer than all the rest of a small layout.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from wgpu.backends.wgpu_native import ffi

_PLAIN = ["char", "uint8_t", "intptr_t", "uintptr_t"]


def parse_ahead() -> None:
    """Has wgpu's `ffi` look up types, pointers and arrays by name."""
    names = [*_PLAIN, *(name for name in ffi.list_types()[0] if not name.startswith("WGPUProc"))]
    # One declaration has them all, as the arguments of a function.
    arguments = ", ".join(f"{name} *, {name} (*)[]" for name in names)
    parsed = iter(ffi.typeof(f"void (*)({arguments})").args)
    types: dict[str, Any] = {}
    for name, pointer, to_array in zip(names, parsed, parsed, strict=True):
        types |= {name: pointer.item, f"{name}*": pointer, f"{name}[]": to_array.item}

    def looking_up(method: Callable[..., Any]) -> Callable[..., Any]:
        def call(cdecl: Any, *more: Any, **named: Any) -> Any:
            known = types.get(cdecl.replace(" ", "")) if isinstance(cdecl, str) else None
            return method(known or cdecl, *more, **named)

        return call

    ffi.new, ffi.cast, ffi.from_buffer = map(looking_up, (ffi.new, ffi.cast, ffi.from_buffer))
