"""Compares builds of programs with the reference, and shrinks a program on which they differ."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from testsuite.generator.batch import Batch, Build, BuildError, Outcome, Toolchain
from testsuite.generator.plan import Plan, simpler_plans
from testsuite.generator.program import Program, write_program

CANDIDATES_PER_BUILD = 8
FAILURES_PER_BUILD = 3


@dataclass(frozen=True)
class Failure:
    plan: Plan
    build: Build
    # "does not build", "dies" or "differs".
    symptom: str
    message: str


@dataclass
class Tally:
    """Programs are known by their seeds."""

    failures: list[Failure] = field(default_factory=list)
    # Stock gccgo with its own analysis gets these wrong too.
    front_end_faults: set[int] = field(default_factory=set)
    # By whether the front end's analysis was on.
    compared: dict[bool, set[int]] = field(default_factory=lambda: {False: set(), True: set()})
    promoted: dict[bool, set[int]] = field(default_factory=lambda: {False: set(), True: set()})
    placements: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.failures += other.failures
        self.front_end_faults |= other.front_end_faults
        self.placements += other.placements
        for mode in (False, True):
            self.compared[mode] |= other.compared[mode]
            self.promoted[mode] |= other.promoted[mode]


def _agrees(expected: Outcome, outcome: Outcome | BuildError, build: Build) -> bool:
    # The front end's analysis changes the capacity of a short converted string.
    compared = 1 if build.front_end_analysis else 2
    return (isinstance(outcome, Outcome) and outcome.sums is not None and expected.sums is not None
            and expected.sums[:compared] == outcome.sums[:compared])


class Trial:
    """Some programs, and what the reference build says of them."""

    def __init__(self, toolchain: Toolchain, plans: list[Plan]) -> None:
        self.tally = Tally()
        self._toolchain = toolchain
        self._programs = [write_program(plan, number) for number, plan in enumerate(plans)]
        self._expected: dict[str, Outcome] = {}

    def _outcomes(self, programs: list[Program], build: Build) -> Iterator[Outcome | BuildError]:
        """One for each program. A batch that does not build is halved, lazily."""
        if not programs:
            return
        try:
            with tempfile.TemporaryDirectory(dir=self._toolchain.kit_folder) as folder:
                batch = Batch(self._toolchain, programs, Path(folder))
                outcomes = batch.run(build)
                self._count(programs, build, batch.promotions())
            yield from outcomes
        except BuildError as error:
            if len(programs) == 1:
                yield error
                return
            yield from self._outcomes(programs[:len(programs) // 2], build)
            yield from self._outcomes(programs[len(programs) // 2:], build)

    def _count(self, programs: list[Program], build: Build, promotions: list[list[str]]) -> None:
        if not build.with_plugin:
            return
        for program, placements in zip(programs, promotions):
            self.tally.compared[build.front_end_analysis].add(program.plan.seed)
            self.tally.placements.update(placements)
            if placements:
                self.tally.promoted[build.front_end_analysis].add(program.plan.seed)

    def _is_front_end_fault(self, program: Program, build: Build) -> bool:
        if not build.front_end_analysis:
            return False
        stock = next(self._outcomes([program], build.stock()))
        return not _agrees(self._expected[program.entry], stock, build)

    def reference_failures(self) -> Iterator[Failure]:
        """Faults of the generator or of stock gccgo. Only the other programs are compared."""
        for program, outcome in zip(self._programs, self._outcomes(self._programs, Build())):
            if isinstance(outcome, BuildError):
                yield Failure(program.plan, Build(), "does not build", str(outcome))
            elif outcome.sums is None:
                yield Failure(program.plan, Build(), "dies", outcome.message)
            else:
                self._expected[program.entry] = outcome

    def failures(self, build: Build) -> Iterator[Failure]:
        programs = [program for program in self._programs if program.entry in self._expected
                    and not (program.trips_front_end and build.front_end_analysis)]
        for program, outcome in zip(programs, self._outcomes(programs, build)):
            if _agrees(self._expected[program.entry], outcome, build):
                continue
            if self._is_front_end_fault(program, build):
                self.tally.front_end_faults.add(program.plan.seed)
            elif isinstance(outcome, BuildError):
                yield Failure(program.plan, build, "does not build", str(outcome))
            else:
                symptom = "dies" if outcome.sums is None else "differs"
                yield Failure(program.plan, build, symptom, outcome.message)


def judge(toolchain: Toolchain, plans: list[Plan], builds: list[Build]) -> Tally:
    trial = Trial(toolchain, plans)
    trial.tally.failures += islice(trial.reference_failures(), FAILURES_PER_BUILD)
    for build in builds:
        trial.tally.failures += islice(trial.failures(build), FAILURES_PER_BUILD)
    return trial.tally


def _first_like(toolchain: Toolchain, failure: Failure, plans: list[Plan]) -> Failure | None:
    trial = Trial(toolchain, plans)
    found = iter(list(trial.reference_failures()))
    if failure.build != Build():
        found = trial.failures(failure.build)
    return next((other for other in found if other.symptom == failure.symptom), None)


def shrink(toolchain: Toolchain, failure: Failure) -> Failure:
    """A failure of the same kind from which no step can be removed."""
    while True:
        plans = simpler_plans(failure.plan)
        attempts = (_first_like(toolchain, failure, plans[start:start + CANDIDATES_PER_BUILD])
                    for start in range(0, len(plans), CANDIDATES_PER_BUILD))
        smaller = next(filter(None, attempts), None)
        if smaller is None:
            return failure
        failure = smaller
