"""Runs Go's own tests.  What passes under stock gccgo must pass with the plugin.

A test knows its expected output, so stock gccgo is asked only when the plugin's build fails.  Its
failures are remembered, and so are the passes of this very plugin, which lets a run be resumed.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from ..harness.builds import CHECK_MODE, Build, PluginBuild
from ..harness.cache import recall, remember
from ..harness.process import Command, in_parallel, run
from ..harness.settings import GCCGO, selected
from ..harness.tally import Outcome, judge_failure, report
from .go_tests import GoTest, all_tests

COMPILE_LIMIT = 300
RUN_LIMIT = 60


def compile_commands(test: GoTest, build: Build) -> Iterator[Command]:
    *imports, main = test.packages
    objects = [f"{files[0].stem}.o" for files in imports]
    compiler = [GCCGO, "-w", *build.flags, "-I", "."]
    for files, output in zip(imports, objects):
        yield [*compiler, f"-fgo-pkgpath={files[0].stem}", "-c", *files, "-o", output]
    yield [*compiler, *main, *objects, "-o", "test"]


def problem(test: GoTest, build: Build) -> str | None:
    """What goes wrong when the test is built and run, if anything."""
    with tempfile.TemporaryDirectory(dir=build.folder) as name:
        folder = Path(name)
        for command in compile_commands(test, build):
            result = run(command, folder, COMPILE_LIMIT)
            if result.status != 0:
                return f"does not compile:\n{result.output}"
        result = run(["./test", *test.arguments], folder, RUN_LIMIT)
    if result.status != 0 or result.output != test.expected_output:
        return f"status {result.status}, with this output:\n{result.output}"
    return None


def check(test: GoTest, build: Build, stock: Build) -> Outcome:
    name = f"{test.name} ({build.name})"
    stock_fails, plugin_passes = (stock.identity, test), (build.identity, test)
    if recall(stock_fails):
        return Outcome("UNSUPPORTED", name)
    detail = None if recall(plugin_passes) else problem(test, build)
    if detail is None:
        remember(plugin_passes, True)
        return Outcome("PASS", name)
    verdict = judge_failure(lambda: problem(test, build) is None,
                            lambda: problem(test, stock) is None)
    if verdict == "UNSUPPORTED":
        remember(stock_fails, True)
    return Outcome(verdict, name, detail)


def main() -> int:
    flags = os.environ.get("FLAGS", "").split() or ["-O0"]
    stock = Build("stock", *flags)
    builds = [PluginBuild("plugin", *flags), PluginBuild("check", *flags, CHECK_MODE)]
    tests = [test for test in all_tests() if selected(test.name)]
    print(f"{len(tests)} programs at {' '.join(flags)}, plain and in check mode", flush=True)
    return report(chain.from_iterable(
        in_parallel(lambda test: [check(test, build, stock) for build in builds], tests)))


if __name__ == "__main__":
    sys.exit(main())
