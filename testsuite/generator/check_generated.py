"""Checks that generated Go programs do the same with the plugin as without any escape analysis."""

import argparse
import os
import shlex
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from testsuite.generator.batch import Batch, Build, BuildError, Toolchain, build_kit
from testsuite.generator.emitter import PACKAGES
from testsuite.generator.judge import Failure, Tally, judge, shrink
from testsuite.generator.plan import random_plan
from testsuite.generator.program import write_program

# A batch holds the seeds with one quotient, so a seed is built the same way in every run.
BATCH_SIZE = 40
# The plugin's verdicts are the same at every level, and -O0 is by far the cheapest.
LEVELS = ("-O2", "-O0", "-O0", "-O1", "-O0", "-O0", "-O0", "-O3", "-O0", "-O0", "-O0", "-Os",
          "-O0", "-O0", "-Og")
MIXES = (PACKAGES, PACKAGES, PACKAGES, ("lib", "main"), ("base", "main"), ("main",),
         ("base", "lib"))


def _builds(batch_number: int, options: argparse.Namespace) -> list[Build]:
    """A plain build and a checking one, of which one has the front end's analysis; or all four."""
    random = Random(batch_number)
    level = options.level or LEVELS[batch_number % len(LEVELS)]
    extra = tuple(options.plugin_argument)
    builds = []
    for analysis in (batch_number % 2 == 0, batch_number % 2 != 0)[:2 if options.thorough else 1]:
        builds += [Build(level, analysis, random.choice(MIXES), extra),
                   Build(level if options.thorough else "-O0", not analysis, random.choice(MIXES),
                         ("check", *extra))]
    return builds


def _judge_all(toolchain: Toolchain, options: argparse.Namespace) -> Tally:
    batches: dict[int, list[int]] = {}
    for seed in range(options.seed, options.seed + options.count):
        batches.setdefault(seed // BATCH_SIZE, []).append(seed)

    def judge_batch(number: int) -> Tally:
        plans = [random_plan(seed) for seed in batches[number]]
        return judge(toolchain, plans, _builds(number, options))

    total = Tally()
    executor = ThreadPoolExecutor(options.jobs)
    try:
        for seeds, tally in zip(batches.values(), executor.map(judge_batch, batches)):
            total.add(tally)
            print(f"seeds {seeds[0]} to {seeds[-1]}: {len(tally.failures)} failures", flush=True)
            if len(total.failures) >= options.stop_after:
                break
    finally:
        executor.shutdown(cancel_futures=True)
    return total


def _save(toolchain: Toolchain, failure: Failure, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    Batch(toolchain, [write_program(failure.plan, 0)], folder).write_script(failure.build)
    (folder / "message").write_text(f"{failure.symptom}\n{failure.message}", "utf-8")


def _report_failures(toolchain: Toolchain, tally: Tally, options: argparse.Namespace) -> None:
    by_seed = {failure.plan.seed: failure for failure in tally.failures}
    for index, (seed, failure) in enumerate(by_seed.items()):
        folder = options.output / f"seed-{seed}"
        _save(toolchain, shrink(toolchain, failure) if index < options.shrink else failure, folder)
        culprit = "" if failure.build.with_plugin else " without the plugin"
        print(f"FAIL: seed {seed} {failure.symptom}{culprit}; see {folder}/run", flush=True)


def _report_totals(tally: Tally) -> None:
    for analysis, words in ((True, "beside"), (False, "without")):
        print(f"{words} the front end's analysis: {len(tally.compared[analysis])} programs, "
              f"{len(tally.promoted[analysis])} with sites promoted")
    print("promoted sites, over all builds:",
          ", ".join(f"{count} {name}" for name, count in sorted(tally.placements.items())) or 0)
    if tally.front_end_faults:
        print("miscompiled by gccgo's own analysis: seeds", *sorted(tally.front_end_faults))


def _positive(text: str) -> int:
    if int(text) <= 0:
        raise argparse.ArgumentTypeError("must be positive")
    return int(text)


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--plugin", type=Path, required=True)
    add("--output", type=Path, required=True, help="the folder for failing programs")
    add("--gccgo", default="gccgo-12", help="the compiler, with any flags for every build")
    add("--seed", type=int, default=0, help="the first program; the rest count up from it")
    add("--count", type=_positive, default=5000)
    add("--jobs", type=_positive, default=len(os.sched_getaffinity(0)))
    add("--level", help="one optimisation level for all batches, as in --level=-O2")
    add("--thorough", action="store_true", help="four builds with the plugin instead of two")
    add("--plugin-argument", action="append", default=[], metavar="KEY[=VALUE]")
    add("--shrink", type=int, default=3, metavar="N", help="how many failures to shrink")
    add("--stop-after", type=_positive, default=10, metavar="FAILURES")
    options = parser.parse_args()
    if not options.plugin.is_file():
        parser.error(f"there is no plugin at {options.plugin}")
    if not any(map(shutil.which, shlex.split(options.gccgo)[:1])):
        parser.error(f"there is no compiler {options.gccgo}")
    return options


def main() -> int:
    options = _parse_options()
    with tempfile.TemporaryDirectory(prefix="escape-generated-") as folder:
        toolchain = Toolchain(shlex.split(options.gccgo), options.plugin.resolve(), Path(folder))
        try:
            build_kit(toolchain)
        except BuildError as error:
            sys.exit(str(error))
        tally = _judge_all(toolchain, options)
        _report_failures(toolchain, tally, options)
    _report_totals(tally)
    # Agreement means little if the plugin left the programs alone.
    promoted = tally.promoted[False] | tally.promoted[True]
    too_few = options.count >= BATCH_SIZE and 2 * len(promoted) <= len(tally.compared[False])
    if too_few:
        print("FAIL: most programs had no site promoted")
    return 1 if tally.failures or too_few else 0


if __name__ == "__main__":
    sys.exit(main())
