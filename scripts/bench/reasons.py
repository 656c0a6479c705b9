"""Profiles the allocations that remain with the plugin, and groups them by the plugin's reason.

Each library weighs the same, and within it each benchmark.  The runtime packs small objects without
pointers into shared blocks and profiles only the blocks, so those objects count for too little.
"""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from gccgo_escape.memory_profile import Frame, read_allocations
from testsuite.harness.builds import Build, ReportingBuild, Site, read_sites
from testsuite.harness.libraries import Library
from testsuite.harness.process import in_parallel
from testsuite.harness.settings import GOCODE

from .libraries import quick_length, run_benchmark
from .plan import QUICK, Plan, make_build
from .tables import print_table

Shares = dict[Frame, float]
LISTED_PLACES = 40
# A profile of every allocation is slow, so it covers only this part of the usual iterations.
SHORTENING = 10


def allocating_frame(stack: list[Frame]) -> Frame | None:
    """The innermost frame outside the runtime, unless the allocation is not the benchmark's."""
    frame = next((frame for frame in stack if "/libgo/go/runtime/" not in frame.file
                  and "/libgo/runtime/" not in frame.file), None)
    starting_up = any(each.function in ("runtime.main", "main.init") for each in stack)
    return None if starting_up or not frame or frame.function.startswith("testing.") else frame


def profile(library: Library, benchmark: str, stock: Build, plugin: Build) -> Shares:
    path = plugin.folder / f"{library.name}.profile"
    iterations = max(2, int(quick_length(library, benchmark, stock)[:-1]) // SHORTENING)
    run_benchmark(library, benchmark, f"{iterations}x", plugin,
                  [f"-test.memprofile={path}", "-test.memprofilerate=1"])
    counts: Shares = defaultdict(float)
    for objects, stack in read_allocations(path):
        if frame := allocating_frame(stack):
            counts[frame] += objects
    return {frame: objects / sum(counts.values()) for frame, objects in counts.items()}


def average(parts: Iterable[Shares]) -> Shares:
    listed = list(parts)
    shares: Shares = defaultdict(float)
    for part in listed:
        for frame, share in part.items():
            shares[frame] += share / len(listed)
    return shares


def reason_for(frame: Frame, sites: list[Site]) -> str:
    if not Path(frame.file).is_relative_to(GOCODE):
        return "in the standard library"
    if on_heap := {site["reason"] for site in sites if site["placement"] == "heap"}:
        return " or ".join(sorted(on_heap))
    if promoted := {site["placement"] for site in sites} - {"front-end"}:
        return f"fell back from {' or '.join(sorted(promoted))}"
    return "in the runtime, such as a map's growth"


def remaining_allocations(plan: Plan) -> object:
    stock, plugin = make_build("stock", *QUICK), ReportingBuild("plugin", *QUICK)
    shares = average(in_parallel(
        lambda library: average(profile(library, benchmark, stock, plugin)
                                for benchmark in library.benchmarks.split()), plan.libraries))
    sites = defaultdict(list)
    for site in read_sites(plugin.reports):
        sites[Path(site["file"]).resolve(), site["line"]].append(site)

    places = []
    reasons: dict[str, float] = defaultdict(float)
    for frame, share in sorted(shares.items(), key=lambda item: -item[1]):
        reason = reason_for(frame, sites[Path(frame.file).resolve(), frame.line])
        reasons[reason] += share
        places.append((f"{'/'.join(Path(frame.file).parts[-2:])}:{frame.line}", reason, share))
    ranked = sorted(reasons.items(), key=lambda item: -item[1])
    print_table("The allocations that remain, by reason", ["reason", "share"],
                ([reason, f"{share:.1%}"] for reason, share in ranked))
    print_table("The lines that allocate most", ["line", "reason", "share"],
                ([place, reason, f"{share:.1%}"]
                 for place, reason, share in places[:LISTED_PLACES]), text_columns=2)
    return {"reasons": dict(ranked), "lines": places}
