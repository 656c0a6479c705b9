"""What a run compares, and the way that each comparison is timed."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from testsuite.harness.builds import (WITHOUT_FRONT_END, Build, GcBuild, LibgoBuild, PluginBuild,
                                      ReportingBuild, find_gc)
from testsuite.harness.libraries import Library

from .tables import Figures, Row

# Each build that can be asked for, and the stock build of the same link mode.
BASELINES = {"plugin": "stock", "libgo": "stock-static", "gc": "stock", "alone": "stock"}
# Verdicts and allocation counts are the same at every level, and this one compiles soonest.
QUICK = ("-O0",)


def make_build(name: str, *flags: str) -> Build:
    match name:
        case "stock":
            return Build(name, *flags)
        case "stock-static":
            return Build(name, *flags, "-static-libgo")
        case "plugin":
            return ReportingBuild(name, *flags) if flags == QUICK else PluginBuild(name, *flags)
        case "alone":
            return PluginBuild(name, *flags, WITHOUT_FRONT_END)
        case "libgo":
            return LibgoBuild(name, *flags)
    return GcBuild(find_gc() or "go")


class Plan(NamedTuple):
    libraries: list[Library]
    builds: list[str]
    rounds: int

    def with_baselines(self, *flags: str) -> list[Build]:
        names = dict.fromkeys(name for build in self.builds for name in (BASELINES[build], build))
        return [make_build(name, *flags) for name in names]

    @property
    def comparisons(self) -> dict[str, str]:
        return {build: BASELINES[build] for build in self.builds}

    def least(self, builds: Iterable[Build], measure: Callable[[Build], Figures]) -> Row:
        """The least of each figure.  The builds take turns, so that a busy spell hits them all."""
        row: Row = {}
        for build in list(builds) * self.rounds:
            figures = measure(build)
            earlier = row.get(build.name, figures)
            row[build.name] = {name: min(value, earlier[name]) for name, value in figures.items()}
        return row
