"""Finding the adapters and choosing one."""

from __future__ import annotations

import os
import re
import sys
import tempfile
import warnings
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import wgpu

from gpugraph_widget.gpu.advice import hidden_nvidia_advice, install_advice
from gpugraph_widget.gpu.c_types import parse_ahead
from gpugraph_widget.gpu.errors import GpuError

DEVICE_VARIABLE = "GPUGRAPH_DEVICE"

_KINDS = {"DiscreteGPU": "discrete", "IntegratedGPU": "integrated", "CPU": "software"}
_KIND_ORDER = ("discrete", "integrated", "other", "software")
_BACKEND_ORDER = ("Vulkan", "Metal", "D3D12")


@dataclass(frozen=True)
class Adapter:
    """A GPU, or a software stand-in, as one graphics API offers it."""

    name: str
    kind: str
    backend: str
    driver: str
    handle: wgpu.GPUAdapter = field(repr=False)

    @property
    def software(self) -> bool:
        return self.kind == "software"

    @property
    def tuning(self) -> str:
        """The key to settings that differ by adapter: software or hardware."""
        return "software" if self.software else "hardware"

    @property
    def description(self) -> str:
        """With the driver, which tells apart two versions of one software adapter."""
        return f"{self} {self.driver}"

    def __str__(self) -> str:
        return f"{self.name} [{self.kind}, {self.backend}]"


def _preference(adapter: Adapter) -> tuple[int, int, int]:
    backends = (*_BACKEND_ORDER, adapter.backend)
    # A newer lavapipe is several times as fast.
    mesa = re.search(r"Mesa (\d+)", adapter.driver) if adapter.software else None
    age = -int(mesa[1]) if mesa else 0
    return _KIND_ORDER.index(adapter.kind), backends.index(adapter.backend), age


def _handles() -> list[wgpu.GPUAdapter]:
    with tempfile.TemporaryDirectory() as empty:
        defaults = {
            # Without one, Mesa's search for a display prints errors into the notebook.
            "XDG_RUNTIME_DIR": empty,
            # The system's Vulkan loader does not look for drivers in a Python environment.
            "VK_ADD_DRIVER_FILES": str(Path(sys.prefix, "share", "vulkan", "icd.d")),
        }
        lent = {name: value for name, value in defaults.items() if name not in os.environ}
        os.environ.update(lent)
        try:
            return list(wgpu.gpu.enumerate_adapters_sync())
        finally:
            for name in lent:
                del os.environ[name]


@cache
def list_adapters() -> tuple[Adapter, ...]:
    """Every adapter of this machine, the best first."""
    parse_ahead()
    found = [
        Adapter(
            handle.info["device"],
            _KINDS.get(handle.info["adapter_type"], "other"),
            handle.info["backend_type"],
            handle.info["description"],
            handle,
        )
        for handle in _handles()
    ]
    return tuple(sorted(found, key=_preference))


def _matches(wish: str, place: int, adapter: Adapter) -> bool:
    if wish.isdigit():
        return int(wish) == place
    if wish in ("gpu", "cpu"):
        return adapter.software == (wish == "cpu")
    return wish in adapter.description.casefold()


def choose_adapter(device: str | int | None = None) -> Adapter:
    """The best adapter that fits `device`, or else the environment variable, or else any.

    A wish is "gpu", "cpu", a place in `list_adapters()`, or a part of an adapter's description.
    """
    if isinstance(device, bool) or not isinstance(device, str | int | None):
        raise TypeError(f"device must be a name or an adapter's number, not {device!r}.")
    adapters = list_adapters()
    if not adapters:
        advice = f"{hidden_nvidia_advice()}\n{install_advice()}".strip()
        raise GpuError(f"No GPU or software adapter was found. {advice}")

    asked = os.environ.get(DEVICE_VARIABLE, "") if device is None else device
    wish = str(asked).strip().casefold()
    if wish in ("", "auto"):
        if adapters[0].software and (advice := hidden_nvidia_advice()):
            warnings.warn(f"Running in software, which is far slower. {advice}", stacklevel=1)
        return adapters[0]
    for place, adapter in enumerate(adapters):
        if _matches(wish, place, adapter):
            return adapter
    setting = DEVICE_VARIABLE if device is None else "device"
    listing = "".join(f"\n    {k}: {adapter.description}" for k, adapter in enumerate(adapters))
    advice = hidden_nvidia_advice() if adapters[0].software else ""
    raise GpuError(f"No adapter fits {setting}={asked!r}. There are:{listing}\n{advice}".strip())
