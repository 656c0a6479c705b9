"""A private copy of the sources, into which one fault at a time can be put."""

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from testsuite.harness.process import must_run
from testsuite.harness.settings import BUILD, GCCGO, JOBS, ROOT

FOLDER = BUILD / "faults" / "source"
PLUGIN = FOLDER / "build" / "escape.so"
UNIT_PROGRAMS = {"flow files": "build/unit/test_flow_files",
                 "property test": "build/unit/test_plans_hold"}
COPIED = ("Makefile", "passes/**/*", "plugin/**/*", "scripts/embed-*", "testsuite/**/*")
# Without the sanitizers, a unit test fails only by what it asserts.  A fault may leave code unused.
MAKE_SETTINGS = ("BUILD=build", "CFLAGS=-O0", "CXXFLAGS=-O0", "SANITIZERS=", "WARNINGS=")


class Fault(NamedTuple):
    name: str
    file: str
    old: str
    new: str
    likely: Sequence[str] = ()

    def applies(self, root: Path) -> bool:
        path = root / self.file
        return path.exists() and path.read_text("utf-8").count(self.old) == 1


def read_faults() -> list[Fault]:
    table = tomllib.loads(Path(__file__).with_name("faults.toml").read_text("utf-8"))
    return [Fault(name, **fields) for name, fields in table.items()]


def _files(root: Path) -> set[Path]:
    return {path.relative_to(root) for pattern in COPIED for path in root.glob(pattern)
            if path.is_file() and "__pycache__" not in path.parts}


def refresh() -> None:
    """Writes only the files that differ, so that make rebuilds only those."""
    wanted = _files(ROOT)
    for name in _files(FOLDER) - wanted:
        (FOLDER / name).unlink()
    for name in wanted:
        copy, contents = FOLDER / name, (ROOT / name).read_bytes()
        if not copy.exists() or copy.read_bytes() != contents:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(contents)
        copy.chmod((ROOT / name).stat().st_mode)


def build() -> None:
    must_run(["make", "-s", f"-j{JOBS}", f"GCCGO={GCCGO}", *MAKE_SETTINGS, "all",
              *UNIT_PROGRAMS.values()], FOLDER, environment={"MAKEFLAGS": ""})


@contextmanager
def built_with(fault: Fault) -> Iterator[None]:
    path = FOLDER / fault.file
    original = path.read_text("utf-8")
    path.write_text(original.replace(fault.old, fault.new), "utf-8")
    try:
        build()
        yield
    finally:
        path.write_text(original, "utf-8")
