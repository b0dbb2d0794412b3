"""What to install when a driver is missing."""

from __future__ import annotations

import platform
from contextlib import suppress
from pathlib import Path

NVIDIA_DEVICE = Path("/dev/nvidiactl")

_INSTALL = {
    "debian": "sudo apt-get install mesa-vulkan-drivers libvulkan1",
    "fedora": "sudo dnf install mesa-vulkan-drivers vulkan-loader",
    "rhel": "sudo dnf install mesa-vulkan-drivers vulkan-loader",
    "suse": "sudo zypper install libvulkan_lvp libvulkan1",
    "arch": "sudo pacman -S vulkan-swrast vulkan-icd-loader",
    "alpine": "sudo apk add mesa-vulkan-swrast vulkan-loader",
}
_WITHOUT_ROOT = "conda install -c conda-forge mesa-lavapipe libvulkan-loader"


def install_advice() -> str:
    """How to get at least a software adapter on this system."""
    if platform.system() == "Darwin":
        return "Metal is part of macOS; in a virtual machine, turn on graphics acceleration."
    if platform.system() == "Windows":
        return (
            "Install your graphics card's driver. For a software driver, which needs no "
            f"administrator: {_WITHOUT_ROOT}"
        )
    release: dict[str, str] = {}
    with suppress(OSError):
        release = platform.freedesktop_os_release()
    families = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split()
    line = next(
        (_INSTALL[family] for family in families if family in _INSTALL),
        "(your distribution's Vulkan loader and Mesa Vulkan drivers)",
    )
    return (
        f"Install a Vulkan driver, then restart Python:\n    {line}\n"
        f"or, without root, in an active conda environment:\n    {_WITHOUT_ROOT}"
    )


def hidden_nvidia_advice() -> str:
    """Why an NVIDIA card that this machine has is not among the adapters; empty if it has none."""
    if not NVIDIA_DEVICE.exists():
        return ""
    return (
        "This machine has an NVIDIA card, but Vulkan does not list it. Its driver needs the Vulkan "
        "and EGL loaders (on Debian and Ubuntu: apt-get install libvulkan1 libegl1), and a "
        "container needs NVIDIA_DRIVER_CAPABILITIES=all. Restart Python afterwards."
    )
