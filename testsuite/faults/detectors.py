"""The tests that may catch a fault.  Each runs on whatever the private copy last built."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from testsuite.faults import sources
from testsuite.generator.batch import Build, Toolchain, build_kit
from testsuite.generator.check_generated import BATCH_SIZE
from testsuite.generator.emitter import PACKAGES
from testsuite.generator.judge import Trial
from testsuite.generator.plan import random_plan
from testsuite.harness.process import run
from testsuite.harness.settings import GCCGO

# A fault can make a program spin for ever.
PROCESSOR_LIMIT = ("prlimit", "--cpu=5", "--core=0")
# Check mode shows the most, but has no slots or arenas.  With the plugin in main alone, the other
# packages are known by their notes.
GENERATOR_BUILDS = (Build(with_plugin=PACKAGES, plugin_arguments=("check",)),
                    Build(with_plugin=PACKAGES),
                    Build(front_end_analysis=True, with_plugin=("main",),
                          plugin_arguments=("check",)))


class Detector(NamedTuple):
    name: str
    # Says what failed, or gives None.
    find_failure: Callable[[], str | None]


def _unit_failure(name: str) -> str | None:
    program = sources.FOLDER / sources.UNIT_PROGRAMS[name]
    return name if run([*PROCESSOR_LIMIT, program], sources.FOLDER).status != 0 else None


def _case_failure(patterns: Sequence[str]) -> str | None:
    result = run([*PROCESSOR_LIMIT, "testsuite/run-dejagnu"], sources.FOLDER, environment={
        "PLUGIN": str(sources.PLUGIN), "BUILD": "build", "SWEEP": "full", "SKIP": "",
        "TESTS": " ".join(patterns)})
    if result.status == 0:
        return None
    failed = re.search(r"(?m)^FAIL: ([^:]*)", result.output)
    if not failed:
        raise SystemExit(f"the cases {' '.join(patterns)} did not run:\n{result.output}")
    return failed[1]


def written_tests(fault: sources.Fault) -> Iterator[Detector]:
    """The cheapest first."""
    for name in sources.UNIT_PROGRAMS:
        yield Detector(name, partial(_unit_failure, name))
    for patterns in (*([case] for case in fault.likely), ["keep"], ["keep-packages"]):
        yield Detector(" ".join(patterns), partial(_case_failure, patterns))


def generated_tests(count: int, folder: Path) -> list[Detector]:
    """For the programs with the first COUNT seeds, whose right results are found only once."""
    toolchain = Toolchain(GCCGO.split(), sources.PLUGIN, folder)
    build_kit(toolchain)

    @cache
    def trial(seeds: range) -> Trial:
        made = Trial(toolchain, [random_plan(seed) for seed in seeds])
        for failure in made.reference_failures():
            raise SystemExit(f"seed {failure.plan.seed} {failure.symptom} without the plugin")
        return made

    def find_failure(seeds: range, build: Build) -> str | None:
        failure = next(trial(seeds).failures(build), None)
        return f"seed {failure.plan.seed} {failure.symptom}" if failure else None

    batches = (range(count)[start:start + BATCH_SIZE] for start in range(0, count, BATCH_SIZE))
    return [Detector(f"seeds from {seeds.start}, {build}", partial(find_failure, seeds, build))
            for seeds in batches for build in GENERATOR_BUILDS]
