"""Finds the gc compiler, and has it print its escape analysis of a package."""

import argparse
import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from .libgo_stock import StockLibrary
from .package_reports import Package, json_values
from .system import Failure

# No inlining, as the plugin's verdicts precede it; and true positions beside those of //line.
FLAGS = ("-m", "-l", "-L")
DEBIAN_COMMANDS = "go-*/bin/go"


class Gc(NamedTuple):
    go: str
    version: str


def add_gc_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--gc", metavar="CMD", default=os.environ.get("GC") or None,
                        help="gc's go command (default: $GC, else go, else Debian's)")


def run_go(go: str, arguments: Sequence[str | Path]) -> subprocess.CompletedProcess[str]:
    """A go.mod must not swap the chosen compiler for another."""
    return subprocess.run([go, *arguments], env=os.environ | {"GOTOOLCHAIN": "local"},
                          stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
                          errors="surrogateescape")


def as_gc(command: str) -> Gc | None:
    """On a machine with gccgo, `go` may well be gccgo's own."""
    go = shutil.which(command)
    words = run_go(go, ["tool", "compile", "-V"]).stdout.split() if go else []
    return Gc(go, words[2]) if go and words[:2] == ["compile", "version"] else None


def find_gc(chosen: str | None) -> Gc:
    debian = sorted(map(str, Path("/usr/lib").glob(DEBIAN_COMMANDS)), reverse=True)
    if gc := next(filter(None, map(as_gc, [chosen] if chosen else ["go", *debian])), None):
        return gc
    problem = f"{chosen} is not its go command" if chosen else "no go command on PATH has it"
    raise Failure(f"cannot find the gc compiler: {problem}.  "
                  "Install the Debian package golang-go, or name one with --gc")


def compile_with(gc: Gc, name: str, arguments: Sequence[str | Path]) -> str:
    result = run_go(gc.go, arguments)
    printed = result.stdout + result.stderr
    if result.returncode != 0:
        raise Failure(f"gc ({gc.version}) cannot compile {name}:\n{printed.rstrip()}")
    return printed


class StandardBuilder:
    """Compiles libgo's text of a standard package, so that both compilers judge the same lines.

    Its imports are gc's own, except for those that this version of gc does not have.
    """

    def __init__(self, gc: Gc, library: StockLibrary, folder: Path) -> None:
        self.gc, self.library, self.folder = gc, library, folder

    def archive(self, name: str) -> Path:
        return self.folder / f"{name}.a"

    def find_imports(self, name: str) -> dict[str, str]:
        wanted = sorted(self.library.imports[name])
        # A path with a dot is vendored, and gc's go command would look for it in a module.
        listing = run_go(self.gc.go, ["list", "-compiler=gc", "-e", "-json", "-export", "unsafe",
                                      *(each for each in wanted if "." not in each)]).stdout
        found = {each["ImportPath"]: each["Export"]
                 for each in json_values(listing) if "Export" in each}
        for missing in set(wanted) - set(found) - {"unsafe"}:
            if not self.archive(missing).exists():
                self.compile(missing, [])
            found[missing] = str(self.archive(missing))
        return found

    def compile(self, name: str, flags: Sequence[str]) -> str:
        configuration = self.archive(name).with_suffix(".imports")
        configuration.parent.mkdir(parents=True, exist_ok=True)
        configuration.write_bytes(os.fsencode("".join(
            f"packagefile {each}={path}\n" for each, path in self.find_imports(name).items())))
        return compile_with(self.gc, f"libgo's {name}",
                            ["tool", "compile", *flags, "-p", name, "-importcfg", configuration,
                             "-pack", "-o", self.archive(name), *self.library.files(name)])


def gc_messages(gc: Gc, package: Package) -> str:
    name = package.sources.import_path
    if package.library is None:
        return compile_with(gc, name, ["list", "-compiler=gc", "-export",
                                       f"-gcflags={' '.join(FLAGS)}", *package.go_arguments])
    with TemporaryDirectory() as folder:
        return StandardBuilder(gc, package.library, Path(folder)).compile(name, FLAGS)
