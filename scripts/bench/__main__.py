"""Runs the chosen sections of the benchmarks, and records their figures as JSON."""

import argparse
import json
import os
import platform
import re
from collections.abc import Callable
from pathlib import Path

from testsuite.harness.builds import compiler_version, find_gc
from testsuite.harness.libraries import LIBRARIES, MORE_LIBRARIES, require_installed
from testsuite.harness.process import must_run
from testsuite.harness.settings import BUILD

from . import compilation, libraries, programs, reasons
from .held_out import HELD_OUT
from .plan import BASELINES, Plan

SECTIONS: dict[str, Callable[[Plan], object]] = {
    "allocations": libraries.allocations_only,
    "libraries": libraries.with_times,
    "compile": compilation.costs,
    "standalone": compilation.without_front_end,
    "cases": programs.promote_cases,
    "programs": programs.whole_programs,
    "arenas": programs.arenas,
    "reasons": reasons.remaining_allocations,
}
CHOICES = {library.name: [library] for library in LIBRARIES + MORE_LIBRARIES + HELD_OUT} | {
    "more": MORE_LIBRARIES, "held-out": HELD_OUT}
RESULTS = BUILD / "bench" / "results.json"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    choices = {"sections": list(SECTIONS), "libraries": list(CHOICES), "builds": list(BASELINES)}
    for name, values in choices.items():
        parser.add_argument(f"--{name}", nargs="*", choices=values, default=[], metavar="NAME",
                            help=", ".join(values))
    parser.add_argument("--rounds", type=int, default=5, help="timings to take the least of")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("ROUNDS must be at least 1")
    if "gc" in options.builds and not find_gc():
        parser.error("there is no gc on the path; name its go command with GC=")
    return options


def circumstances(plan: Plan) -> dict[str, object]:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    gc = find_gc() if "gc" in plan.builds else None
    return {"gccgo": compiler_version(), "gc": gc and must_run([gc, "version"]).output.strip(),
            "processor": model[1] if model else platform.machine(), "cores": os.cpu_count(),
            "rounds": plan.rounds}


def record(section: str, plan: Plan, figures: object) -> None:
    """Replaces one section of the results, and keeps the others."""
    results = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    results[section] = circumstances(plan) | {"figures": figures}
    RESULTS.parent.mkdir(parents=True, exist_ok=True)
    RESULTS.write_text(json.dumps(results, indent=1) + "\n")


def main() -> None:
    options = parse_options()
    chosen = list(dict.fromkeys(library for name in options.libraries
                                for library in CHOICES[name])) or LIBRARIES
    require_installed(chosen)
    builds = options.builds or ["plugin", *(["gc"] if find_gc() else [])]
    plan = Plan(chosen, builds, options.rounds)
    for section in options.sections or [name for name in SECTIONS if name != "allocations"]:
        record(section, plan, SECTIONS[section](plan))
    print(f"\nThe figures are in {RESULTS}")


if __name__ == "__main__":
    main()
