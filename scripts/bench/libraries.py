"""Runs the libraries' own benchmarks.

Every build runs a benchmark for the same number of iterations, so that one-time costs weigh alike.
"""

import re
from collections.abc import Sequence
from functools import partial

from testsuite.harness.builds import Build, PluginBuild
from testsuite.harness.cache import cached
from testsuite.harness.libraries import Library
from testsuite.harness.process import CommandFailed, in_parallel, must_run

from .plan import QUICK, Plan, make_build
from .tables import COUNTS, Figures, Row, mean_row, print_rows, print_table, ratios, with_overall

RESULT_LINE = re.compile(r"\s(\d+)\s+([\d.]+) ns/op.*\s(\d+) B/op\s+(\d+) allocs/op")
# Some benchmarks change their input, so that the first iteration costs more than the rest.
FEWEST_ITERATIONS = 20
MOST_QUICK_ITERATIONS = 1000
# The rows of each benchmark of each library.
Measurements = dict[str, dict[str, Row]]


def run_benchmark(library: Library, benchmark: str, length: str, build: Build,
                  options: Sequence[str] = ()) -> Figures:
    pattern = "/".join(f"^{re.escape(part)}$" for part in f"Benchmark{benchmark}".split("/"))
    output = must_run([library.test_program(build), "-test.run=^$", "-test.benchmem",
                       f"-test.bench={pattern}", f"-test.benchtime={length}",
                       *options], library.folder).output
    found = RESULT_LINE.search(output)
    if found is None:
        raise CommandFailed(f"{library.name}: no result for Benchmark{benchmark}:\n{output}")
    return dict(zip(("iterations", "time", "bytes", "allocations"), map(float, found.groups())))


def iterations(library: Library, benchmark: str, stock: Build, length: str) -> int:
    """How many iterations stock gccgo manages in the time LENGTH, or the fewest allowed."""
    trial = cached((stock.identity, library.name, benchmark, length),
                   lambda: run_benchmark(library, benchmark, length, stock))
    return max(int(trial["iterations"]), FEWEST_ITERATIONS)


def quick_length(library: Library, benchmark: str, stock: Build) -> str:
    return f"{min(iterations(library, benchmark, stock, '50ms'), MOST_QUICK_ITERATIONS)}x"


def count(library: Library, benchmark: str, length: str, build: Build) -> Figures:
    measure = partial(run_benchmark, library, benchmark, length, build)
    if isinstance(build, PluginBuild):
        return measure()
    return cached((build.identity, library.name, benchmark, length), measure)


def print_worst(each: dict[str, Row], plan: Plan, measures: Sequence[str]) -> None:
    lines = []
    for build in plan.builds:
        for measure in measures:
            score, name = max((row[build][measure], name) for name, row in each.items())
            lines.append([build, measure, name, f"{score:.3f}"])
    print_table("The worst single benchmark", ["build", "measure", "benchmark", "ratio"], lines, 3)


def score(measured: Measurements, plan: Plan, measures: Sequence[str]) -> object:
    """A library's score is the geometric mean over its benchmarks, and likewise over libraries."""
    flat = {f"{library}/{benchmark}": row
            for library, rows in measured.items() for benchmark, row in rows.items()}
    scores = with_overall({
        library: mean_row(ratios(row, plan.comparisons, measures) for row in rows.values())
        for library, rows in measured.items()})
    print_rows("Per operation" + (" (time in nanoseconds)" if "time" in measures else ""),
               flat, measures, digits=0)
    print_rows("Libraries, against stock gccgo", scores, measures)
    print_worst({name: ratios(row, plan.comparisons, measures) for name, row in flat.items()},
                plan, measures)
    return {"benchmarks": flat, "scores": scores}


def allocations_only(plan: Plan) -> object:
    stock = make_build("stock", *QUICK)
    builds = plan.with_baselines(*QUICK)

    def measure(library: Library) -> dict[str, Row]:
        return {benchmark: {build.name: count(library, benchmark,
                                              quick_length(library, benchmark, stock), build)
                            for build in builds} for benchmark in library.benchmarks.split()}

    names = (library.name for library in plan.libraries)
    return score(dict(zip(names, in_parallel(measure, plan.libraries))), plan, COUNTS)


def with_times(plan: Plan) -> object:
    stock = make_build("stock")
    builds = plan.with_baselines()
    for build in builds:
        list(in_parallel(partial(Library.test_program, build=build), plan.libraries))

    def measure(library: Library, benchmark: str) -> Row:
        length = f"{iterations(library, benchmark, stock, '300ms')}x"
        return plan.least(builds, partial(run_benchmark, library, benchmark, length))

    return score({library.name: {benchmark: measure(library, benchmark)
                                 for benchmark in library.benchmarks.split()}
                  for library in plan.libraries}, plan, [*COUNTS, "time"])
