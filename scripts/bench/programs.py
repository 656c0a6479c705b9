"""Times the promote cases, the whole programs, and the cost of arenas."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from testsuite.harness.builds import Build, GcBuild
from testsuite.harness.cache import digest
from testsuite.harness.process import CommandFailed, in_parallel, must_run
from testsuite.harness.settings import GOCODE, ROOT, require, selected

from .plan import Plan
from .tables import COUNTS, OVERALL, Figures, Row, print_rows, print_scored, ratios

PROGRAMS = Path(__file__).with_name("programs")
TREE = GOCODE / "src/golang.org/x/net"
MOST_CASE_ROUNDS = 2


def executable(sources: Sequence[Path], build: Build) -> Path:
    program = build.folder / f"{sources[0].stem}-{digest(*map(Path.read_bytes, sources))}"
    if not program.exists():
        with tempfile.TemporaryDirectory() as folder:
            # The go command wants the files of a package in one folder.
            build.go("build", ["-o", program, *(shutil.copy(path, folder) for path in sources)])
    return program


def case_sources(case: Path) -> list[Path]:
    return [case, ROOT / "testsuite" / "timing.go"]


def time_case(case: Path, build: Build) -> Figures:
    return {"time": float(must_run([executable(case_sources(case), build)]).output.split()[-1])}


def promote_cases(plan: Plan) -> object:
    cases = [path for path in sorted((ROOT / "testsuite" / "promote").glob("*.go"))
             if "// needs: stdlib\n" not in path.read_text(encoding="utf-8")
             and selected(f"promote/{path.name}")]
    if not cases:
        raise SystemExit("make bench: TESTS matches no promote case")
    builds = plan.with_baselines()
    for build in builds:
        list(in_parallel(partial(executable, build=build), map(case_sources, cases)))
    # timing.go already takes the least of five timings.
    plan = plan._replace(rounds=min(plan.rounds, MOST_CASE_ROUNDS))
    rows = {case.stem: plan.least(builds, partial(time_case, case)) for case in cases}
    print_rows("The promote cases (nanoseconds per call)", rows, ["time"], digits=1)
    scores = print_scored("The promote cases", rows, plan.comparisons, ["time"])
    speeds = {}
    if "gc" in plan.builds:
        speeds = {build: scores[OVERALL]["gc"]["time"] / scores[OVERALL][build]["time"]
                  for build in plan.builds if build != "gc" and plan.comparisons[build] == "stock"}
    for name, speed in speeds.items():
        print(f"  {name} runs {speed:.2f} times as fast as gc, in geometric mean")
    return {"cases": rows, "scores": scores, "speed against gc": speeds}


def measure_program(plan: Plan, builds: list[Build], name: str, *arguments: str | Path) -> Row:
    """Runs programs/NAME.go.  All of gccgo's builds must agree on its result."""
    checksums = set()

    def measure(build: Build) -> Figures:
        program = executable([PROGRAMS / f"{name}.go", PROGRAMS / "measure.go"], build)
        result = must_run([program, *arguments])
        figures: Figures = json.loads(result.output)
        checksum = figures.pop("checksum")
        if not isinstance(build, GcBuild):
            checksums.add(checksum)
        if len(checksums) > 1:
            raise CommandFailed(f"{program} gives another result than the builds before it")
        return figures | {"peak memory": result.peak_bytes}

    return plan.least(builds, measure)


def whole_programs(plan: Plan) -> object:
    require([(TREE, "golang-golang-x-net-dev")])
    measure = partial(measure_program, plan, plan.with_baselines())
    rows = {"format": measure("format", TREE), "json": measure("json"),
            "template": measure("template")}
    scores = print_scored("Whole programs", rows, plan.comparisons,
                          [*COUNTS, "time", "peak memory"])
    return {"programs": rows, "scores": scores}


def arenas(plan: Plan) -> object:
    plan = plan._replace(builds=["plugin"])
    measure = partial(measure_program, plan, plan.with_baselines(), "arenas")
    sites = {name: measure(name) for name in ("slot", "arena", "oversized")}
    stacks = {name: measure(name) for name in ("recursion", "parked")}
    print_rows("One allocation (time in nanoseconds)", sites, ["allocations", "time"], digits=1)
    extra = sites["arena"]["plugin"]["time"] - sites["slot"]["plugin"]["time"]
    oversized = ratios(sites["oversized"], plan.comparisons, ["time"])["plugin"]["time"]
    print(f"  an arena costs {extra:.1f} ns more than a slot")
    print(f"  an object too large for the arena takes {oversized:.3f} of stock's time")
    scores = print_scored("A recursion 1,000,000 deep, and 10,000 parked goroutines", stacks,
                          plan.comparisons, ["time", "peak memory"])
    return {"sites": sites, "stacks": stacks, "scores": scores}
