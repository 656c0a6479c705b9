"""Runs the libraries' own tests.  What passes under stock gccgo must pass with the plugin."""

import re
import sys
from collections.abc import Iterator
from itertools import chain

from ..harness.builds import CHECK_MODE, Build, PluginBuild
from ..harness.cache import cached
from ..harness.libraries import LIBRARIES, Library, require_installed
from ..harness.process import CommandFailed, in_parallel, must_run, run
from ..harness.settings import selected
from ..harness.tally import Outcome, judge_failure, report

TIME_LIMIT = 900


def run_tests(library: Library, build: Build, tests: list[str]) -> tuple[list[str], str]:
    """Those of TESTS that pass, and the output."""
    pattern = f"^({'|'.join(tests)})$"
    output = run([library.test_program(build), "-test.v", "-test.run", pattern], library.folder,
                 TIME_LIMIT).output
    passed = set(re.findall(r"(?<! )--- PASS: (\w+) ", output))
    return [test for test in tests if test in passed], output


def passing_under_stock(library: Library, stock: Build) -> list[str]:
    listing = must_run([library.test_program(stock), "-test.list", "^(Test|Example)"],
                       library.folder).output
    tests = [test for test in listing.split() if test not in library.left_out.split()]
    return run_tests(library, stock, tests)[0]


def compare(library: Library, build: Build, stock: Build, tests: list[str]) -> Iterator[Outcome]:
    """Runs TESTS together, as their authors do.  After a crash, goes on with the rest."""
    while tests:
        passed, output = run_tests(library, build, tests)
        yield from (Outcome("PASS", test) for test in passed)
        missing = [test for test in tests if test not in passed]
        if not missing:
            return
        suspect, *tests = missing
        verdict = judge_failure(lambda: bool(run_tests(library, build, [suspect])[0]),
                                lambda: bool(run_tests(library, stock, [suspect])[0]))
        yield Outcome(verdict, f"{library.name}/{suspect} ({build.name})",
                      output.split(f"=== RUN   {suspect}\n")[-1])


def check(library: Library, stock: Build, builds: list[Build]) -> list[Outcome]:
    tests = cached((stock.identity, library), lambda: passing_under_stock(library, stock))
    if not tests:
        return [Outcome("FAIL", library.name, "no test passes under stock gccgo")]
    outcomes: list[Outcome] = []
    for build in builds:
        try:
            outcomes += compare(library, build, stock, tests)
        except CommandFailed as failure:
            outcomes.append(Outcome("FAIL", f"{library.name} ({build.name})", str(failure)))
    print(f"{library.name}: ran {len(tests)} tests, plain and in check mode", flush=True)
    return outcomes


def main() -> int:
    libraries = [library for library in LIBRARIES if selected(library.name)]
    require_installed(libraries)
    stock = Build("stock")
    builds: list[Build] = [PluginBuild("plugin"), PluginBuild("check", CHECK_MODE)]
    return report(chain.from_iterable(
        in_parallel(lambda library: check(library, stock, builds), libraries)))


if __name__ == "__main__":
    sys.exit(main())
