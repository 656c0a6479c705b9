"""Errors, child processes, and files that appear whole or not at all."""

import fcntl
import hashlib
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path


class Failure(Exception):
    """Ends the command with a message for the user."""


def say(message: str) -> None:
    print(f"gccgo-escape: {message}", file=sys.stderr, flush=True)


def output_of(command: Sequence[str | Path], folder: Path | None = None,
              environment: Mapping[str, str] | None = None) -> str:
    """Runs a command that must succeed, and returns its standard output."""
    result = subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL,
                            capture_output=True)
    if result.returncode != 0:
        raise Failure(f"this command failed: {shlex.join(map(str, command))}\n"
                      + os.fsdecode(result.stdout + result.stderr).rstrip())
    return os.fsdecode(result.stdout)


def digest(*parts: str | bytes) -> str:
    """A short name for the given contents."""
    return hashlib.sha256(b"\0".join(map(os.fsencode, parts))).hexdigest()[:16]


def cache_folder() -> Path:
    """The per-user folder that holds everything this command makes for itself."""
    if chosen := os.environ.get("GCCGO_ESCAPE_CACHE"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "gccgo-escape"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a name beside PATH to write to, which replaces PATH if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def locked(path: Path, quietly: bool = False) -> Iterator[None]:
    """Holds a lock that the kernel releases however this process ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if not quietly:
                say("waiting for another process that is building the standard library")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
