"""Runs commands under a time limit, and measures them."""

import os
import shlex
import subprocess
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

from .settings import JOBS

Command = Sequence[str | Path]
Item = TypeVar("Item")
Value = TypeVar("Value")


class Result(NamedTuple):
    status: int
    # Standard output and standard error together.
    output: str
    cpu_seconds: float
    peak_bytes: int


class CommandFailed(SystemExit):
    """Unless it is caught, ends the program with the command and its output."""


def run(command: Command, folder: Path | None = None, limit: int = 1800,
        environment: Mapping[str, str] | None = None) -> Result:
    with subprocess.Popen(["timeout", "--foreground", "-k", "5", str(limit), *command], cwd=folder,
                          env=os.environ | dict(environment or {}), stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as child:
        assert child.stdout is not None
        output = os.fsdecode(child.stdout.read())
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    return Result(child.returncode, output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def must_run(command: Command, folder: Path | None = None,
             environment: Mapping[str, str] | None = None) -> Result:
    result = run(command, folder, environment=environment)
    if result.status != 0:
        raise CommandFailed(f"{shlex.join(map(str, command))}\n{result.output[-4000:]}"
                            f"ended with status {result.status}")
    return result


def in_parallel(function: Callable[[Item], Value], items: Iterable[Item]) -> Iterator[Value]:
    """Like map, on JOBS threads."""
    pool = ThreadPoolExecutor(JOBS)
    try:
        yield from pool.map(function, items)
    finally:
        pool.shutdown(cancel_futures=True)
