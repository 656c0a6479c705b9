"""Compiles each shape of scale.py with and without the plugin, and bounds the time and memory."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..harness.builds import Build, PluginBuild
from ..harness.process import must_run
from ..harness.settings import GCCGO, selected
from ..harness.tally import Outcome, report
from ..harness.time_report import plugin_seconds
from .scale import SHAPES, package

SMALL, LARGE = 100, 1000
MOST_COST = 1.5
# Linear growth would be LARGE / SMALL, and quadratic its square.
MOST_GROWTH = 3 * LARGE / SMALL
# GCC reports time in steps of this many seconds.
TICK = 0.01
ATTEMPTS = 3


class Cost(NamedTuple):
    seconds: float
    peak_bytes: float


def compile_cost(source: Path, build: Build) -> Cost:
    result = must_run([GCCGO, *build.flags, "-c", source], source.parent)
    return Cost(result.cpu_seconds, result.peak_bytes)


def relative_cost(source: Path, stock: Build, plugin: Build) -> Cost:
    """Compares the least cost of each build, trying again while noise might be to blame."""
    costs: dict[Build, list[Cost]] = {stock: [], plugin: []}
    for _ in range(ATTEMPTS):
        for build, seen in costs.items():
            seen.append(compile_cost(source, build))
        ratio = Cost(*(min(ours) / min(theirs)
                       for ours, theirs in zip(zip(*costs[plugin]), zip(*costs[stock]))))
        if max(ratio) <= MOST_COST:
            break
    return ratio


def own_seconds(source: Path, plugin: Build) -> float:
    """The verdicts are the same at every level, so the quickest serves."""
    command = [GCCGO, *plugin.flags, "-O0", "-ftime-report", "-S", str(source)]
    return plugin_seconds(must_run(command, source.parent).output)


def bound(name: str, value: float, most: float) -> Outcome:
    return Outcome("PASS" if value <= most else "FAIL", f"{name}: {value:.2f}, at most {most:g}")


def check(shape: str, folder: Path, stock: Build, plugin: Build) -> Iterator[Outcome]:
    own = {}
    for size in SMALL, LARGE:
        source = folder / f"{shape}{size}.go"
        source.write_text(package(shape, size))
        ratio = relative_cost(source, stock, plugin)
        own[size] = own_seconds(source, plugin)
        print(f"{shape:8} {size:5} {ratio.seconds:10.2f} {ratio.peak_bytes:12.2f} "
              f"{own[size]:12.2f}", flush=True)
        yield bound(f"{shape} {size}: time against stock", ratio.seconds, MOST_COST)
        yield bound(f"{shape} {size}: memory against stock", ratio.peak_bytes, MOST_COST)
    growth = own[LARGE] / (own[SMALL] + TICK)
    yield bound(f"{shape}: growth of the pass's time", growth, MOST_GROWTH)


def main() -> int:
    stock, plugin = Build("stock", "-O2"), PluginBuild("plugin", "-O2")
    print("shape     size time/stock memory/stock pass seconds")
    with tempfile.TemporaryDirectory() as folder:
        return report(outcome for shape in SHAPES if selected(shape)
                      for outcome in check(shape, Path(folder), stock, plugin))


if __name__ == "__main__":
    sys.exit(main())
