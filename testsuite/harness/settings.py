"""The settings that make passes in the environment."""

import os
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GCCGO = os.environ.get("GCCGO", "gccgo-12")
BUILD = Path(os.environ.get("BUILD", "build")).resolve()
PLUGIN = Path(os.environ.get("PLUGIN", BUILD / "escape.so")).resolve()
JOBS = int(os.environ.get("JOBS", len(os.sched_getaffinity(0))))
# Where Debian's golang-*-dev packages put their source.
GOCODE = Path("/usr/share/gocode")


def matches(name: str, patterns: Iterable[str]) -> bool:
    """Whether NAME, or a folder that it is in, matches one of the glob PATTERNS."""
    return any(fnmatchcase(name, pattern) or fnmatchcase(name, pattern + "/*")
               for pattern in patterns)


def selected(name: str) -> bool:
    wanted = os.environ.get("TESTS", "").split() or ["*"]
    return matches(name, wanted) and not matches(name, os.environ.get("SKIP", "").split())


def require(needs: Iterable[tuple[Path, str]]) -> None:
    """Stops, naming what to install, unless the path of each (path, Debian package) exists."""
    missing = " ".join(package for path, package in needs if not path.exists())
    if missing:
        raise SystemExit(f"escape: Debian packages are missing; run\n"
                         f"  scripts/install-packages {missing}")
