"""Finds the runnable tests in Go's own test folder, and in the older copy that GCC has."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..harness.process import must_run
from ..harness.settings import BUILD, require

GO_TESTS = Path("/usr/share/go-1.19/test")
GCC_SOURCE = Path("/usr/src/gcc-12")
# The first line says how a test is run.  Options there are for gc, so such tests are left out.
RECIPE = re.compile(r"// (run|rundir)((?: [\w.]+)*) *$")
# Tests that could open sockets, or that run the go command and so would not use the plugin.
LEFT_OUT = re.compile(r'"net[/"]|"os/exec"|syscall\.Socket')


class GoTest(NamedTuple):
    name: str
    # The source files of each package, in the order of compiling.  The last is package main.
    packages: list[list[Path]]
    arguments: list[str]
    expected_output: str

    def sources(self) -> tuple[str, ...]:
        return tuple(read(path) for package in self.packages for path in package)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="surrogateescape")


def gcc_tests() -> Path:
    folder = BUILD / "go.test"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=BUILD) as draft:
            must_run(["tar", "-xf", next(GCC_SOURCE.glob("gcc-*.tar.xz")), "-C", draft,
                      "--strip-components=4", "--wildcards", "*/gcc/testsuite/go.test/test"])
            Path(draft, "test").rename(folder)
    return folder


def packages_in(folder: Path) -> list[list[Path]]:
    packages: dict[str, list[Path]] = {}
    for path in sorted(folder.glob("*.go")):
        clause = re.search(r"^package (\w+)", read(path), re.MULTILINE)
        packages.setdefault(clause[1] if clause else "", []).append(path)
    return list(packages.values())


def tests_in(suite: str, folder: Path) -> Iterator[GoTest]:
    for path in sorted(folder.rglob("*.go")):
        recipe = RECIPE.match(read(path).partition("\n")[0]) if path.is_file() else None
        if recipe is None or path.parent.suffix == ".dir":
            continue
        words = recipe[2].split()
        files = [path, *(path.with_name(word) for word in words if word.endswith(".go"))]
        packages = [files] if recipe[1] == "run" else packages_in(path.with_suffix(".dir"))
        expected = path.with_suffix(".out")
        yield GoTest(f"{suite}/{path.relative_to(folder)}", packages,
                     [word for word in words if not word.endswith(".go")],
                     read(expected) if expected.exists() else "")


def all_tests() -> list[GoTest]:
    """A test that is the same in both suites comes once, under Go's name for it."""
    require([(GO_TESTS, "golang-1.19-src"), (GCC_SOURCE, "gcc-12-source")])
    distinct: dict[tuple[str, ...], GoTest] = {}
    for test in [*tests_in("go", GO_TESTS), *tests_in("gcc", gcc_tests())]:
        distinct.setdefault(test.sources(), test)
    return [test for sources, test in distinct.items()
            if sources and not any(map(LEFT_OUT.search, sources))]
