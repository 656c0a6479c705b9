"""Builds many programs as one executable, since starting the compiler costs more than a program."""

import json
import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from testsuite.generator.emitter import PACKAGES
from testsuite.generator.program import Program

KIT = Path(__file__).with_name("kit.go")
LIBRARIES = ("bytes", "container/list", "context", "errors", "fmt", "kit", "reflect", "runtime",
             "sort", "strconv", "strings", "sync", "sync/atomic", "unsafe")
COMPILE_SECONDS = 600
RUN_SECONDS = 120
# A damaged list can be a circle, and waiting that out would waste the processor.
RUN_COMMAND = ("prlimit", "--cpu=5", "--core=0", "./program")


@dataclass(frozen=True)
class Toolchain:
    compiler: list[str]
    plugin: Path
    # Holds kit.o.
    kit_folder: Path


@dataclass(frozen=True)
class Build:
    """The default is the reference: no escape analysis of any kind."""

    level: str = "-O0"
    front_end_analysis: bool = False
    with_plugin: tuple[str, ...] = ()
    plugin_arguments: tuple[str, ...] = ()

    def stock(self) -> "Build":
        return replace(self, with_plugin=(), plugin_arguments=())

    def flags(self, package: str, plugin: Path) -> list[str]:
        flags = [self.level] + ([] if self.front_end_analysis else ["-fno-go-optimize-allocs"])
        if package in self.with_plugin:
            keys = ("json=sites", *self.plugin_arguments)
            flags += [f"-fplugin={plugin}", *(f"-fplugin-arg-escape-{key}" for key in keys)]
        return flags


@dataclass(frozen=True)
class Outcome:
    # The program's checksum and that of its conversions' capacities, or None if it died.
    sums: tuple[str, ...] | None
    message: str = ""


class BuildError(Exception):
    """Holds what the compiler printed."""


def _run(command: list[str], folder: Path, seconds: int) -> tuple[bool, str, str]:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=seconds,
                              env={**os.environ, "GOMAXPROCS": "2"}, check=False)
        succeeded, output, errors = done.returncode == 0, done.stdout, done.stderr
    except subprocess.TimeoutExpired as expired:
        succeeded, output, errors = False, expired.stdout or b"", b"ran out of time"
    return succeeded, output.decode(errors="replace"), errors.decode(errors="replace")


def _compile(command: list[str], folder: Path) -> None:
    succeeded, _, errors = _run(command, folder, COMPILE_SECONDS)
    if not succeeded:
        raise BuildError(f"{shlex.join(command)}\n{errors}")


def _kit_command(toolchain: Toolchain) -> list[str]:
    return [*toolchain.compiler, "-O1", "-c", "-fgo-pkgpath=kit", KIT.name]


def build_kit(toolchain: Toolchain) -> None:
    shutil.copy(KIT, toolchain.kit_folder)
    _compile(_kit_command(toolchain), toolchain.kit_folder)


def _indented(lines: list[str]) -> list[str]:
    depth = 0
    result = []
    for line in lines:
        result.append("\t" * (depth - line.startswith(("}", "case ", "default:"))) + line)
        depth += line.count("{") - line.count("}")
    return result


class Batch:
    def __init__(self, toolchain: Toolchain, programs: list[Program], folder: Path) -> None:
        self._toolchain = toolchain
        self._programs = programs
        self._folder = folder
        # For each file that was written, the position of the program that each line belongs to.
        self._owners: dict[str, list[int | None]] = {}
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(toolchain.kit_folder / "kit.o", folder)
        for index in range(len(PACKAGES)):
            if any(program.declarations[index] for program in programs):
                self._write_package(index)

    def _heading(self, package: str, text: str) -> list[str]:
        libraries = [path for path in LIBRARIES if re.search(rf"\b{Path(path).name}\.", text)]
        lower = [Path(file).stem for file in self._owners]
        return [f"package {package}", *(f'import "{path}"' for path in libraries),
                *(f'import . "{name}"' for name in lower),
                *(f"const _ = Package_{name}" for name in lower), f"const Package_{package} = 0"]

    def _write_package(self, index: int) -> None:
        package = PACKAGES[index]
        lines: list[str] = []
        owners: list[int | None] = []
        for position, program in enumerate(self._programs):
            lines += ["", *_indented(program.declarations[index])]
            owners += [position] * (len(lines) - len(owners))
        if package == "main":
            entries = ", ".join(program.entry for program in self._programs)
            lines.append(f"func main() {{ kit.Run({entries}) }}")
        heading = self._heading(package, "\n".join(lines))
        (self._folder / f"{package}.go").write_text("\n".join([*heading, *lines, ""]), "utf-8")
        self._owners[f"{package}.go"] = [*(None for _ in heading), *owners, None]

    def _commands(self, build: Build) -> list[list[str]]:
        compiler = self._toolchain.compiler
        packages = [Path(file).stem for file in self._owners]
        return [
            *([*compiler, *build.flags(package, self._toolchain.plugin), "-I.", "-c",
               *([] if package == "main" else [f"-fgo-pkgpath={package}"]), f"{package}.go"]
              for package in packages),
            [*compiler, "-o", "program", "kit.o", *(f"{package}.o" for package in packages)],
        ]

    def run(self, build: Build) -> list[Outcome]:
        """One outcome for each program. Raises BuildError."""
        shutil.rmtree(self._folder / "sites", ignore_errors=True)
        (self._folder / "sites").mkdir()
        for command in self._commands(build):
            _compile(command, self._folder)
        outcomes: list[Outcome] = []
        while len(outcomes) < len(self._programs):
            _, output, errors = _run([*RUN_COMMAND, str(len(outcomes))], self._folder, RUN_SECONDS)
            outcomes += [Outcome(tuple(line.split())) for line in output.splitlines()]
            if len(outcomes) < len(self._programs):
                outcomes.append(Outcome(None, errors))
        return outcomes

    def promotions(self) -> list[list[str]]:
        """For each program, the placements of the sites that the last build promoted."""
        placements: list[list[str]] = [[] for _ in self._programs]
        for report in (self._folder / "sites").glob("*.json"):
            for site in json.loads(report.read_text("utf-8"))["sites"]:
                owners = self._owners.get(Path(site["file"] or "").name, [])
                owner = owners[site["line"] - 1] if 0 < site["line"] <= len(owners) else None
                if owner is not None and site["placement"] not in ("front-end", "heap"):
                    placements[owner].append(site["placement"])
        return placements

    def write_script(self, build: Build) -> None:
        """Makes the folder a reproducer that needs nothing else."""
        shutil.copy(KIT, self._folder)
        lines = ["#!/bin/sh", "# Prints the right checksums, then those of the failing build.",
                 "set -e", 'cd "$(dirname "$0")"', "mkdir -p sites",
                 shlex.join(_kit_command(self._toolchain))]
        for each in (Build(), build):
            lines += [*map(shlex.join, self._commands(each)), "./program"]
        script = self._folder / "run"
        script.write_text("\n".join([*lines, ""]), "utf-8")
        script.chmod(0o755)
