"""The ways to compile Go that are compared: stock gccgo, gccgo with the plugin, and gc."""

import json
import os
import shutil
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from .cache import digest
from .process import Command, Result, must_run
from .settings import BUILD, GCCGO, GOCODE, PLUGIN, ROOT

Site = dict[str, Any]
CHECK_MODE = "-fplugin-arg-escape-check"
WITHOUT_FRONT_END = "-fno-go-optimize-allocs"


@cache
def compiler_version() -> str:
    return must_run([GCCGO, "--version"]).output.splitlines()[0]


def gccgo_go() -> str:
    return "go-" + must_run([GCCGO, "-dumpversion"]).output.strip().split(".")[0]


def find_gc() -> str | None:
    """The go command that GC names, or else the one on the path unless that is gccgo's."""
    if named := os.environ.get("GC"):
        return named
    found = shutil.which("go")
    return found if found and "gccgo" not in must_run([found, "version"]).output else None


def flags_option(pattern: str, flags: Sequence[str]) -> str:
    """The go command's option that gives FLAGS to the packages that match PATTERN."""
    quoted = (f'"{flag}"' if "'" in flag else f"'{flag}'" for flag in flags)
    return f"-gccgoflags={pattern}={' '.join(quoted)}"


def read_sites(folder: Path) -> list[Site]:
    """The sites in the plugin's JSON reports, once each even if a package was compiled twice."""
    reports = (json.loads(path.read_text()) for path in sorted(folder.glob("*.json")))
    return list({(report["package"], site["id"]): site | {"package": report["package"]}
                 for report in reports for site in report["sites"]}.values())


def read_heap_calls(folder: Path) -> list[Site]:
    return [call for path in sorted(folder.glob("*.json"))
            for call in json.loads(path.read_text())["heap_calls"]]


def is_promoted(site: Site) -> bool:
    return site["placement"] not in ("front-end", "heap")


class Build:
    """Stock gccgo with FLAGS.  Its folder is emptied when anything that it depends on changes."""

    def __init__(self, name: str, *flags: str) -> None:
        self.name = name
        self.flags = list(flags)
        self.identity = digest(name, flags, self.version())
        home = BUILD / "go" / f"{name}-{digest(flags)}"
        self.folder = home / self.identity
        if not self.folder.exists():
            shutil.rmtree(home, ignore_errors=True)
            self.folder.mkdir(parents=True)

    def version(self) -> object:
        return compiler_version()

    def command(self, verb: str) -> Command:
        return [gccgo_go(), verb, flags_option("all", self.flags)]

    def go(self, verb: str, arguments: Command, go_cache: Path | None = None) -> Result:
        environment = {"GO111MODULE": "off", "GOPATH": str(GOCODE), "GOFLAGS": "", "GOENV": "off",
                       "GOTOOLCHAIN": "local", "GOCACHE": str(go_cache or self.folder / "cache"),
                       "GCCGO": GCCGO}
        return must_run([*self.command(verb), *arguments], self.folder, environment)


class PluginBuild(Build):
    """gccgo with a copy of the plugin, so that rebuilding it does not disturb a run."""

    def __init__(self, name: str, *flags: str) -> None:
        self.plugin_bytes = PLUGIN.read_bytes()
        super().__init__(name, *flags)
        self.plugin = self.folder / "escape.so"
        if not self.plugin.exists():
            self.plugin.write_bytes(self.plugin_bytes)
        self.flags.insert(0, f"-fplugin={self.plugin}")

    def version(self) -> object:
        return compiler_version(), self.plugin_bytes


class ReportingBuild(PluginBuild):
    """Also keeps the verdicts on all that it has compiled."""

    def __init__(self, name: str, *flags: str) -> None:
        super().__init__(name, *flags)
        self.reports = self.folder / "reports"
        self.reports.mkdir(exist_ok=True)
        self.flags.append(f"-fplugin-arg-escape-json={self.reports}")


class LibgoBuild(PluginBuild):
    """The plugin, with a standard library that was rebuilt with it and is linked statically."""

    # The first builds would all set about the same standard packages.
    one_at_a_time = threading.Lock()

    def command(self, verb: str) -> Command:
        return [ROOT / "scripts" / "gccgo-escape", "--libgo", "--plugin", self.plugin,
                "--gccgo", GCCGO, verb, flags_option("all", self.flags[1:])]

    def go(self, verb: str, arguments: Command, go_cache: Path | None = None) -> Result:
        with self.one_at_a_time:
            return super().go(verb, arguments, go_cache)


class GcBuild(Build):
    def __init__(self, go_command: str) -> None:
        self.go_command = os.path.abspath(shutil.which(go_command) or go_command)
        super().__init__("gc")

    def version(self) -> str:
        return must_run([self.go_command, "version"]).output.strip()

    def command(self, verb: str) -> Command:
        return [self.go_command, verb]
