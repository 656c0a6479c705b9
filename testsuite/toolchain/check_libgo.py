"""Runs libgo's own package tests on the rebuilt library, and compares with the stock one.

Usage: PYTHONPATH=scripts python3 testsuite/toolchain/check_libgo.py [PACKAGE PATTERN...]
It fails if a test that passes with the stock library does not pass with the rebuilt one.
Results are kept under $BUILD/check-libgo, so a second run repeats only what failed or changed.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from gccgo_escape.libgo import CLONE_GROWTH, Library
from gccgo_escape.libgo_stock import StockLibrary
from gccgo_escape.system import Failure, digest, replacing
from gccgo_escape.toolchain import find_toolchain

HERE = Path(__file__).resolve().parent
RESULTS = Path(os.environ.get("BUILD", "build")).resolve() / "check-libgo"
MODES: dict[str, list[str]] = {"plain": [], "check": ["check"]}
TEST_MAIN_IMPORTS = ["testing", "testing/internal/testdeps"]
SECONDS_ALLOWED = 600
WHOLE_RUN = "(the run as a whole)"


class Suite(NamedTuple):
    package: str
    left_out: list[str]


def listed_suites(patterns: Sequence[str]) -> list[Suite]:
    lines = (HERE / "libgo-packages.txt").read_text().splitlines()
    rows = [words for line in lines if (words := line.partition("#")[0].split())]
    for pattern in patterns:
        if not any(fnmatch(row[0], pattern) for row in rows):
            raise Failure(f"no package in libgo-packages.txt matches {pattern}")
    return [Suite(package, left_out) for package, *left_out in rows
            if not patterns or any(fnmatch(package, pattern) for pattern in patterns)]


def selection(stock: StockLibrary, suite: Suite) -> str:
    """A pattern for the tests to run; this version of Go has no flag that skips some."""
    names = {name for path in (stock.source / "go" / suite.package).glob("*_test.go")
             for name in re.findall(r"(?m)^func ((?:Test|Example|Fuzz)\w*)\(", path.read_text())}
    return f"^({'|'.join(sorted(names - set(suite.left_out)))})$"


def run_gotest(stock: StockLibrary, suite: Suite, compiler: Path, work: Path, log: Path) -> int:
    # gotest splits names at spaces, so it is given links.
    (work / "stock").symlink_to(stock.folder)
    (work / "compiler").symlink_to(HERE / "gotest-compiler")
    source = work / "stock" / "libgo"
    files = [work / "stock" / path.relative_to(stock.folder) for path in stock.files(suite.package)]
    environment = os.environ | {
        "GC": str(work / "compiler"), "TEST_COMPILER": str(compiler),
        "WORK": str(work),
        "PACKAGE_FLAGS": shlex.join(stock.flags(suite.package))}
    with log.open("w") as output:
        return subprocess.run(
            ["bash", source / "testsuite" / "gotest", f"--goarch={stock.architecture}",
             f"--goos={stock.system}", f"--basedir={source}",
             f"--srcdir={source}/go/{suite.package}", f"--pkgpath={suite.package}",
             f"--pkgfiles={' '.join(map(str, files))}", f"--timeout={SECONDS_ALLOWED}", "-test.v",
             f"-test.run={selection(stock, suite)}"],
            cwd=work, env=environment, stdin=subprocess.DEVNULL, stdout=output,
            stderr=output).returncode


def compiler_without_importers(library: Library, package: str, folder: Path) -> Path:
    """A compiler that takes from the stock library whatever imports PACKAGE.

    With its tests compiled in, PACKAGE has other summaries, so rebuilt importers would not link.
    """
    library.publish([name for name in library.finished()
                     if package not in library.stock.closure([name])], folder)
    return library.compiler(folder)


def log_file(stock: StockLibrary, library: Library | None, suite: Suite) -> Path:
    folder = RESULTS / (library.folder.name if library else f"stock-{stock.key}")
    return folder / f"{suite.package.replace('/', '_')}-{digest(*suite.left_out)[:4]}.log"


def passing_tests(stock: StockLibrary, library: Library | None, suite: Suite,
                  wanted: set[str]) -> set[str]:
    """The tests that pass.  An earlier run is reused if all those WANTED passed in it."""
    log = log_file(stock, library, suite)
    record = log.with_suffix(".json")
    if record.exists() and (passed := set(json.loads(record.read_text()))) and passed >= wanted:
        return passed
    log.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        compiler = (compiler_without_importers(library, suite.package, work / "library")
                    if library else stock.gccgo)
        status = run_gotest(stock, suite, compiler, work, log)
    passed = set(re.findall(r"(?m)^--- PASS: (\S+)", log.read_text(errors="replace")))
    if status == 0:
        passed.add(WHOLE_RUN)
    with replacing(record) as partial:
        partial.write_text(json.dumps(sorted(passed)))
    return passed


def compare(stock: StockLibrary, libraries: dict[str, Library], suite: Suite) -> bool:
    wanted = passing_tests(stock, None, suite, set())
    problems = [] if wanted else [f"nothing passes with stock: {log_file(stock, None, suite)}"]
    for mode, library in libraries.items():
        if lost := sorted(wanted - passing_tests(stock, library, suite, wanted)):
            problems.append(f"{mode}: {len(lost)} no longer pass, such as {', '.join(lost[:5])}: "
                            f"{log_file(stock, library, suite)}")
    print("\n  ".join([f"{'FAIL' if problems else 'PASS'}: {suite.package}, "
                       f"{len(wanted - {WHOLE_RUN})} tests", *problems]), flush=True)
    return not problems


def main(patterns: Sequence[str]) -> int:
    suites = listed_suites(patterns)
    toolchain = find_toolchain(plugin=os.environ.get("PLUGIN"))._replace(libgo="static")
    stock = StockLibrary(toolchain)
    libraries = {}
    for mode in os.environ.get("MODES", " ".join(MODES)).split():
        if mode not in MODES:
            raise Failure(f"MODES holds {mode}, not one of {', '.join(MODES)}")
        library = libraries[mode] = Library(toolchain.with_arguments(*MODES[mode]))
        library.build([*TEST_MAIN_IMPORTS,
                       *(name for suite in suites for name in stock.imports[suite.package])])
        library.toolchain = library.toolchain.with_arguments(CLONE_GROWTH)
    with ThreadPoolExecutor(int(os.environ.get("JOBS", "1"))) as workers:
        verdicts = list(workers.map(lambda suite: compare(stock, libraries, suite), suites))
    print(f"{sum(verdicts)} passed, {len(verdicts) - sum(verdicts)} failed")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except Failure as failure:
        sys.exit(f"check-libgo: {failure}")
