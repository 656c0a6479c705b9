"""Profiles the allocations that remain with the plugin, and groups them by the plugin's reason.

An object that could have had a caller's arena is charged to the first caller that gave it none.
Each library weighs the same, and within it each benchmark.  The runtime packs small objects without
pointers into shared blocks and profiles only the blocks, so those objects count for too little.
"""

import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from gccgo_escape.memory_profile import Frame, read_allocations
from testsuite.harness.builds import Build, ReportingBuild, Site, read_heap_calls, read_sites
from testsuite.harness.libraries import Library
from testsuite.harness.process import in_parallel
from testsuite.harness.settings import GOCODE

from .libraries import quick_length, run_benchmark
from .plan import QUICK, Plan, make_build
from .tables import print_table

Stack = tuple[Frame, ...]
Shares = dict[Stack, float]
Sites = dict[tuple[str, int], list[Site]]
LEFT_ON_HEAP = ("heap", "static", "sunk")
LISTED_PLACES = 40
# A profile of every allocation is slow, so it covers only this part of the usual iterations.
SHORTENING = 10


def frames_outside_runtime(stack: list[Frame]) -> Stack:
    """There are none if the allocation is not the benchmark's."""
    frames = tuple(frame for frame in stack if "/libgo/go/runtime/" not in frame.file
                   and "/libgo/runtime/" not in frame.file)
    starting_up = any(each.function in ("runtime.main", "main.init") for each in stack)
    return () if starting_up or not frames or frames[0].function.startswith("testing.") else frames


def profile(library: Library, benchmark: str, stock: Build, plugin: Build) -> Shares:
    path = plugin.folder / f"{library.name}.profile"
    iterations = max(2, int(quick_length(library, benchmark, stock)[:-1]) // SHORTENING)
    run_benchmark(library, benchmark, f"{iterations}x", plugin,
                  [f"-test.memprofile={path}", "-test.memprofilerate=1"])
    counts: Shares = defaultdict(float)
    for objects, stack in read_allocations(path):
        if frames := frames_outside_runtime(stack):
            counts[frames] += objects
    total = sum(counts.values())
    return {frames: objects / total for frames, objects in counts.items()}


def average(parts: Iterable[Shares]) -> Shares:
    listed = list(parts)
    shares: Shares = defaultdict(float)
    for part in listed:
        for stack, share in part.items():
            shares[stack] += share / len(listed)
    return shares


def reason_for(stack: Stack, sites: Sites) -> str:
    if not Path(stack[0].file).is_relative_to(GOCODE):
        return "in the standard library"
    for depth, frame in enumerate(stack):
        here = [site for site in sites[os.path.realpath(frame.file), frame.line]
                if site["placement"] != "front-end" and (site["kind"] == "call") == (depth > 0)]
        if not here:
            return "through an indirect call" if depth else "in the runtime, such as a map's growth"
        if left := {site["reason"] for site in here if site["placement"] in LEFT_ON_HEAP}:
            return " or ".join(sorted(left))
        if all(site["placement"] != "caller-arena" for site in here):
            return "an arena was full"
    return "deeper than the profile goes"


def remaining_allocations(plan: Plan) -> object:
    stock, plugin = make_build("stock", *QUICK), ReportingBuild("plugin", *QUICK)
    shares = average(in_parallel(
        lambda library: average(profile(library, benchmark, stock, plugin)
                                for benchmark in library.benchmarks.split()), plan.libraries))
    sites: Sites = defaultdict(list)
    for site in read_sites(plugin.reports) + read_heap_calls(plugin.reports):
        sites[os.path.realpath(site["file"]), site["code_line"]].append(site)

    lines: dict[tuple[str, str], float] = defaultdict(float)
    reasons: dict[str, float] = defaultdict(float)
    for stack, share in shares.items():
        reason = reason_for(stack, sites)
        reasons[reason] += share
        lines[f"{'/'.join(Path(stack[0].file).parts[-2:])}:{stack[0].line}", reason] += share
    places = [(*line, share) for line, share in sorted(lines.items(), key=lambda item: -item[1])]
    ranked = sorted(reasons.items(), key=lambda item: -item[1])
    print_table("The allocations that remain, by reason", ["reason", "share"],
                ([reason, f"{share:.1%}"] for reason, share in ranked))
    print_table("The lines that allocate most", ["line", "reason", "share"],
                ([place, reason, f"{share:.1%}"]
                 for place, reason, share in places[:LISTED_PLACES]), text_columns=2)
    return {"reasons": dict(ranked), "lines": places}
