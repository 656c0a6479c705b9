"""Compiles the libraries, without their tests, for what that costs and what it promotes."""

import tempfile
from functools import partial
from pathlib import Path

from testsuite.harness.builds import (WITHOUT_FRONT_END, Build, PluginBuild, Site, flags_option,
                                      is_promoted, read_sites)
from testsuite.harness.libraries import Library
from testsuite.harness.process import must_run
from testsuite.harness.time_report import plugin_seconds, rewriting_seconds, total_seconds

from .libraries import allocations_only
from .plan import QUICK, Plan
from .tables import OVERALL, Figures, print_rows, print_scored, print_table

MOST_ROUNDS = 3


def compile_afresh(library: Library, build: Build, folder: Path, *flags: str) -> str:
    """Compiles the library and its imports, and gives FLAGS to the library's own packages."""
    own = flags_option(f"{library.import_path}/...", [*build.flags, *flags])
    return build.go("build", [own, library.import_path], folder / "cache").output


def text_bytes(go_cache: Path) -> int:
    archives = [path for path in go_cache.glob("*/*-d") if path.read_bytes().startswith(b"!<arch>")]
    sections = map(str.split, must_run(["size", "-A", *archives]).output.splitlines())
    text = [(words[0], int(words[1])) for words in sections
            if words and words[0].startswith(".text")]
    # The linker keeps one copy of the plugin's support code.
    support = {name: size for name, size in text if name.startswith(".text.escape.")}
    return sum(size for name, size in text if name not in support) + sum(support.values())


def compile_cost(library: Library, build: Build) -> Figures:
    """GCC's -time counts the compiler and the assembler, and leaves out the go command."""
    with tempfile.TemporaryDirectory() as name:
        times = Path(name, "times")
        compile_afresh(library, build, Path(name), f"-time={times}")
        seconds = sum(float(word) for line in times.read_text().splitlines()
                      for word in line.split()[:2])
        return {"compile time": seconds, "text": text_bytes(Path(name, "cache"))}


def verdicts(library: Library, build: Build, *flags: str) -> tuple[list[Site], str]:
    """The sites of the library's own packages, and what the compiler printed."""
    with tempfile.TemporaryDirectory() as name:
        output = compile_afresh(library, build, Path(name), f"-fplugin-arg-escape-json={name}",
                                *flags)
        return read_sites(Path(name)), output


def promotion(library: Library, plugin: Build) -> Figures:
    sites, report = verdicts(library, plugin, "-ftime-report")
    return {"promoted": sum(map(is_promoted, sites)),
            "sites": sum(site["placement"] != "front-end" for site in sites),
            "plugin seconds": plugin_seconds(report),
            "rewriting seconds": rewriting_seconds(report), "seconds": total_seconds(report)}


def with_total(figures: dict[str, Figures]) -> dict[str, Figures]:
    names = next(iter(figures.values()))
    total = {name: sum(each[name] for each in figures.values()) for name in names}
    return figures | {OVERALL: total}


def percent(part: float, whole: float) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def costs(plan: Plan) -> object:
    plan = plan._replace(builds=["plugin"], rounds=min(plan.rounds, MOST_ROUNDS))
    stock, plugin = plan.with_baselines()
    rows = {library.name: plan.least([stock, plugin], partial(compile_cost, library))
            for library in plan.libraries}
    print_rows("Compiling at -O2 (seconds)", rows, ["compile time"], digits=2)
    scores = print_scored("Compiling", rows, plan.comparisons, ["compile time", "text"])
    promoted = with_total({library.name: promotion(library, plugin) for library in plan.libraries})
    print_table("Sites that gccgo leaves on the heap",
                ["", "sites", "promoted", "share", "plugin's share\nof compile time",
                 "the same without\nrewriting"],
                ([name, f"{each['sites']:.0f}", f"{each['promoted']:.0f}",
                  percent(each["promoted"], each["sites"]),
                  percent(each["plugin seconds"], each["seconds"]),
                  percent(each["plugin seconds"] - each["rewriting seconds"], each["seconds"])]
                 for name, each in promoted.items()))
    return {"libraries": rows, "scores": scores, "sites": promoted}


def recovered(library: Library, plugin: Build) -> Figures:
    """The front end's objects are those that reach the plugin only when its analysis is off."""
    def place(site: Site) -> object:
        return site["file"], site["line"], site["column"], site["kind"]

    left_by_front_end = {place(site) for site in verdicts(library, plugin)[0]
                         if site["placement"] != "front-end"}
    sites = [site for site in verdicts(library, plugin, WITHOUT_FRONT_END)[0]
             if site["size"] is not None and site["placement"] != "front-end"
             and place(site) not in left_by_front_end]
    return {"sites": len(sites), "promoted": sum(map(is_promoted, sites))}


def without_front_end(plan: Plan) -> object:
    plugin = PluginBuild("unreported", *QUICK)
    shares = with_total({library.name: recovered(library, plugin) for library in plan.libraries})
    print_table(f"Fixed-size objects that gccgo keeps on the stack, with {WITHOUT_FRONT_END}",
                ["", "sites", "put back", "share"],
                ([name, f"{each['sites']:.0f}", f"{each['promoted']:.0f}",
                  percent(each["promoted"], each["sites"])] for name, each in shares.items()))
    return {"sites": shares, "allocations": allocations_only(plan._replace(builds=["alone"]))}
