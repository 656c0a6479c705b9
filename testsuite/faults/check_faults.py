"""Shows that the tests bite: each deliberate fault in faults.toml must make one of them fail."""

import os
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from testsuite.faults import sources
from testsuite.faults.detectors import Detector, generated_tests, written_tests
from testsuite.harness.settings import selected
from testsuite.harness.tally import Outcome, report


def print_row(fault: str, generated: str, written: str) -> None:
    print(f"{fault:32}{generated:24}{written}", flush=True)


class Experiment:
    def __init__(self, generated: list[Detector]) -> None:
        self.generated = generated
        self.caught_by_generator = 0
        # Those that have caught a fault, by name.
        self.witnesses: dict[str, Detector] = {}

    def first_failure(self, detectors: Iterable[Detector]) -> str | None:
        for detector in detectors:
            if failure := detector.find_failure():
                self.witnesses[detector.name] = detector
                return failure
        return None

    def try_fault(self, fault: sources.Fault) -> Outcome:
        if not fault.applies(sources.FOLDER):
            print_row(fault.name, "does not apply", "")
            return Outcome("FAIL", fault.name, f"its text is not in {fault.file} exactly once")
        with sources.built_with(fault):
            written = self.first_failure(written_tests(fault))
            generated = self.first_failure(self.generated)
        self.caught_by_generator += generated is not None
        print_row(fault.name, generated or "-", written or "-")
        return Outcome("PASS" if written or generated else "FAIL", fault.name, "no test catches it")

    def false_witnesses(self) -> list[Outcome]:
        """A test has caught nothing if it fails without a fault too."""
        sources.build()
        return [Outcome("FAIL", name, f"fails without a fault: {failure}")
                for name, detector in self.witnesses.items()
                if (failure := detector.find_failure())]


def main() -> int:
    count = os.environ["COUNT"]
    if not count.isdecimal():
        sys.exit(f"COUNT must be a number of programs, not {count!r}")
    faults = [fault for fault in sources.read_faults() if selected(fault.name)]
    sources.refresh()
    with tempfile.TemporaryDirectory(prefix="escape-faults-") as folder:
        experiment = Experiment(generated_tests(int(count), Path(folder)))
        print_row("Fault", f"{count} generated programs", "First other test to fail")
        outcomes = [*map(experiment.try_fault, faults), *experiment.false_witnesses()]
    print(f"The generator alone caught {experiment.caught_by_generator} of {len(faults)}.")
    return report(outcomes)


if __name__ == "__main__":
    sys.exit(main())
