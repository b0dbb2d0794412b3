"""The device layer: choosing an adapter, binding by name, ownership, and what would abort."""

import gc
import os
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import wgpu

from gpugraph_widget import Graph
from gpugraph_widget.gpu import Arena, GpuError, Kernel, adapters, advice, kernels, native
from gpugraph_widget.primitives import check, exclusive_scan
from gpugraph_widget.primitives.scan import SCAN_SPREAD
from tests.engine.samples import clustered, table


@pytest.fixture
def machine(monkeypatch, gpu, tmp_path):
    """Makes the machine seem to have adapters of the given names and kinds."""
    monkeypatch.delenv(adapters.DEVICE_VARIABLE, raising=False)
    monkeypatch.setattr(advice, "NVIDIA_DEVICE", tmp_path / "nvidiactl")

    def install(*found):
        fakes = [replace(gpu.adapter, name=n, kind=k, backend=b) for n, k, b in found]
        ranked = sorted(fakes, key=adapters._preference)
        monkeypatch.setattr(adapters, "list_adapters", lambda: ranked)

    return install


LAPTOP = [
    ("llvmpipe", "software", "OpenGL"),
    ("llvmpipe", "software", "Vulkan"),
    ("Iris Xe", "integrated", "Vulkan"),
    ("Radeon RX", "discrete", "OpenGL"),
    ("Radeon RX", "discrete", "Vulkan"),
]


@pytest.mark.parametrize(
    ("wish", "name"),
    [
        (None, "Radeon RX"),
        ("gpu", "Radeon RX"),
        ("CPU", "llvmpipe"),
        ("iris", "Iris Xe"),
        (2, "Iris Xe"),
    ],
)
def test_the_best_fitting_adapter_is_chosen(machine, wish, name):
    machine(*LAPTOP)
    chosen = adapters.choose_adapter(wish)
    assert (chosen.name, chosen.backend) == (name, "Vulkan")


def test_the_newest_software_driver_is_preferred_and_another_can_be_named(gpu, monkeypatch):
    monkeypatch.delenv(adapters.DEVICE_VARIABLE, raising=False)
    drivers = ["SwiftShader", "Mesa 9.0.1 (LLVM 30.1.0)", "Mesa 25.0.7-2~bpo12+1", "Mesa 22.3.6"]
    fakes = [replace(gpu.adapter, kind="software", driver=driver) for driver in drivers]
    monkeypatch.setattr(adapters, "list_adapters", lambda: sorted(fakes, key=adapters._preference))
    assert adapters.choose_adapter("cpu").driver == drivers[2]
    assert adapters.choose_adapter("Mesa 22").driver == drivers[3]


def test_a_driver_in_the_python_environment_is_found(tmp_path):
    manifests = list(Path("/usr/share/vulkan/icd.d").glob("lvp_*"))
    if not manifests:
        pytest.skip("needs the system's lavapipe")
    (tmp_path / "share/vulkan/icd.d").mkdir(parents=True)
    script = (
        "import os, sys; from gpugraph_widget import list_adapters\n"
        f"sys.prefix = {str(tmp_path)!r}\n"
        "print(sum(a.software and a.backend == 'Vulkan' for a in list_adapters()))\n"
        "assert 'VK_ADD_DRIVER_FILES' not in os.environ"
    )
    env = {name: value for name, value in os.environ.items() if not name.startswith("VK_")}
    env["XDG_DATA_DIRS"] = str(tmp_path / "none")

    def count():
        return int(subprocess.check_output([sys.executable, "-c", script], env=env))

    before = count()
    for manifest in manifests:
        shutil.copy(manifest, tmp_path / "share/vulkan/icd.d")
    assert count() == before + 1


def test_the_argument_overrides_the_environment(machine, monkeypatch):
    machine(*LAPTOP)
    monkeypatch.setenv(adapters.DEVICE_VARIABLE, "cpu")
    assert adapters.choose_adapter().software
    assert adapters.choose_adapter("iris").name == "Iris Xe"


def test_an_unknown_device_lists_the_known_ones(machine):
    machine(*LAPTOP)
    with pytest.raises(GpuError, match=r"(?s)device='tesla'.*Iris Xe"):
        adapters.choose_adapter("tesla")


@pytest.mark.parametrize(
    ("release", "line"),
    [({"ID": "ubuntu", "ID_LIKE": "debian"}, "apt-get"), ({"ID": "fedora"}, "dnf")],
)
def test_no_adapter_gives_this_systems_install_line(machine, monkeypatch, release, line):
    machine()
    monkeypatch.setattr(advice.platform, "system", lambda: "Linux")
    monkeypatch.setattr(advice.platform, "freedesktop_os_release", lambda: release)
    with pytest.raises(GpuError, match=rf"(?s){line} install mesa.*without root.*conda install"):
        Graph(table((0, 1)))


def test_software_beside_an_nvidia_card_is_explained_unless_asked_for(machine, recwarn):
    machine(LAPTOP[1])
    adapters.choose_adapter()
    advice.NVIDIA_DEVICE.touch()
    adapters.choose_adapter("cpu")
    assert not recwarn.list
    with pytest.warns(UserWarning, match="NVIDIA card.*libvulkan1 libegl1"):
        adapters.choose_adapter()


def test_a_device_that_scans_wrongly_is_refused(monkeypatch):
    monkeypatch.setattr(check, "_opened", {})
    monkeypatch.setattr(check, "exclusive_scan", lambda values: None)
    for _ in range(2):
        with pytest.raises(GpuError, match="cannot be trusted"):
            Graph(table((0, 1)))


def test_importing_touches_neither_the_gpu_nor_the_widget_stack():
    script = (
        "import sys; from gpugraph_widget import Graph, list_adapters\n"
        "assert list_adapters.cache_info().misses == 0\n"
        "assert not {'ipywidgets', 'anywidget'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], env=os.environ).returncode == 0


def spread(gpu, values, **changes):
    arguments = {"values": values, "count": len(values), "tile": 1} | changes
    return gpu.bind(SCAN_SPREAD, len(values), **arguments)


def test_kernels_bind_by_name(gpu, arena):
    values, totals = arena.upload(np.arange(5)), arena.upload(np.full(5, 10))
    with pytest.raises(TypeError, match="needs totals"):
        spread(gpu, values)
    with pytest.raises(TypeError, match="Did you mean 'totals'"):
        spread(gpu, values, total=totals)
    gpu.queue([spread(gpu, values, totals=totals)] * 2)
    assert values.read().tolist() == [20, 21, 22, 23, 24]


def test_a_write_does_not_overtake_queued_work(gpu, arena):
    values, totals = arena.zeros(1), arena.upload(np.array([1]))
    gpu.queue([spread(gpu, values, totals=totals)])
    totals.write(np.array([100]))
    assert values.read().tolist() == [1]


def test_freed_buffers_raise_instead_of_aborting(gpu, arena):
    values, totals = arena.zeros(4), arena.upload(np.arange(4))
    work = spread(gpu, values, totals=totals)
    gpu.queue([work])
    totals.free()
    for use in (totals.read, lambda: totals.write(np.arange(4)), lambda: gpu.queue([work])):
        with pytest.raises(GpuError, match="freed"):
            use()
    assert values.read().tolist() == [0, 1, 2, 3]


def test_invalid_work_raises_and_the_device_lives(gpu, arena, small_gpu):
    values = arena.upload(np.arange(4))
    gpu.queue([spread(gpu, values, totals=values)])
    with pytest.raises(GpuError, match="submitting"):
        gpu.submit()
    with pytest.raises(GpuError, match="another device"):
        spread(small_gpu, values, totals=values)
    with pytest.raises(GpuError, match="at most"):
        arena.zeros(gpu.max_binding)
    assert values.read().tolist() == [0, 1, 2, 3]


def test_a_kernel_past_webgpus_default_limits_is_refused_on_any_device(gpu):
    def compile_with(buffers, lanes):
        code = f"@compute @workgroup_size({lanes}) fn main() {{}}"
        bindings = {f"buffer{k}": "storage" for k in range(buffers)}
        with gpu.errors("compiling"):
            return gpu._compile("probe", kernels.Shader(code, lanes, bindings, {}))

    assert compile_with(8, 256)
    for size in ((9, 256), (8, 257)):
        with pytest.raises(GpuError, match="limit"):
            compile_with(*size)


def test_empty_buffers_can_be_bound(gpu, arena):
    values = arena.upload(np.array([7]))
    gpu.queue([spread(gpu, values, totals=arena.zeros(0), count=0)])
    assert values.read().tolist() == [7]


def test_an_interrupted_wait_leaves_the_simulation_usable(monkeypatch):
    graph = Graph(clustered(500))
    simulation = graph.simulation()

    def interrupt(promise):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(wgpu.GPUPromise, "sync_wait", interrupt)
    with pytest.raises(KeyboardInterrupt):
        simulation.step(50)
    gc.collect()
    done = simulation.stats["iterations"]
    assert simulation.step(20 - done).positions.equals(graph.simulation().step(20).positions)


def test_an_interrupt_waits_until_wgpu_has_called_back(gpu, arena, monkeypatch):
    values, submit, reached = arena.zeros(1), gpu.device.queue.submit, []

    def interrupted_submit(commands):
        monkeypatch.undo()
        signal.raise_signal(signal.SIGINT)
        reached.append(submit(commands))

    monkeypatch.setattr(gpu.device.queue, "submit", interrupted_submit)
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            values.read()
    finally:
        assert signal.signal(signal.SIGINT, inherited) is signal.default_int_handler
    assert reached
    assert values.read().tolist() == [0]


def test_no_finaliser_of_wgpu_can_swallow_an_interrupt(monkeypatch):
    def work():
        with Graph(clustered(300)) as graph:
            graph.layout(max_iter=5)
            graph.communities()

    work()  # Compiles the kernels.
    gc.collect()
    finalise, exposed = wgpu.GPUObjectBase.__del__, []

    def watched(self):
        exposed.append(signal.getsignal(signal.SIGINT) is signal.default_int_handler)
        finalise(self)

    monkeypatch.setattr(wgpu.GPUObjectBase, "__del__", watched)
    work()
    assert exposed
    assert not any(exposed)


def test_threads_share_the_device():
    graph = Graph(clustered(400))
    expected = graph.layout(max_iter=30, repulsion="grid")
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(
            lambda _: Graph(clustered(400)).layout(max_iter=30, repulsion="grid"), range(8)
        )
        assert all(result.equals(expected) for result in results)


def test_closing_a_graph_under_a_running_layout_raises_there():
    graph = Graph(clustered(400))
    simulation = graph.simulation().step(1)
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(simulation.step, 10**9)
        graph.close()
        with pytest.raises(RuntimeError, match="closed"):
            running.result()


@pytest.mark.parametrize("close", [True, False])
def test_a_hundred_graphs_leave_nothing(gpu, close):
    def held():
        counts = wgpu.diagnostics.object_counts.get_dict()
        return gpu.memory.used, threading.active_count(), counts["Buffer"], counts["BindGroup"]

    def lay_out(seed):
        graph = Graph(clustered(60, seed, weighted=True))
        graph.simulation(repulsion="grid").step(2)
        if close:
            graph.close()

    lay_out(0)
    gc.collect()
    before = held()
    gc.disable()  # Device memory must not wait for the cycle collector.
    try:
        for seed in range(100):
            lay_out(seed)
        assert gpu.memory.used == before[0]
    finally:
        gc.enable()
    gc.collect()
    assert held() == before


def test_kernel_timings_count_each_dispatch(gpu, small_gpu):
    with pytest.raises(GpuError, match="timestamp"), small_gpu.profile():
        pass
    if "timestamp-query" not in gpu.device.features:
        pytest.skip("needs timestamp queries")
    with Arena(gpu) as arena, gpu.profile() as timings:
        exclusive_scan(arena.zeros(5000))
    calls = timings.table()["calls"].to_dict()
    assert calls == {"primitives/scan_tiles": 2, "primitives/scan_spread": 1}


@pytest.mark.parametrize("turns", [1000, 200_000])
def test_a_cut_loop_is_noticed(gpu, arena, tmp_path, monkeypatch, turns):
    (tmp_path / "long_loop.wgsl").write_text("""
const WORKGROUP = 1u;
struct Params { turns: u32 }
var<uniform> p: Params;
var<storage, read_write> result: array<u32>;
@compute @workgroup_size(WORKGROUP)
fn main() {
    for (var i = 1u; i <= p.turns; i++) { result[0] = i; }
    result[1] = u32(loops_were_cut(p.turns));
}""")
    loader = kernels._TEMPLATES.loader
    monkeypatch.setattr(loader, "searchpath", [*loader.searchpath, str(tmp_path)])
    gpu.run(Kernel("long_loop"), 1, turns=turns, result=(result := arena.zeros(2)))
    done, noticed = result.read()
    assert noticed == (done < turns)


@pytest.mark.parametrize("name", ["WGPULimits *", "WGPUChainedStruct * ", "char []", "double[]"])
def test_types_that_are_parsed_ahead_are_those_of_cffi(gpu, name):
    made = native.ffi.new(name, 3 if name.endswith("]") else None)
    assert native.ffi.typeof(made) is native.ffi.typeof(name)
