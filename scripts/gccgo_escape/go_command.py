"""The subcommands that run the go command, and env, which prints their settings."""

import os
import shlex
import signal
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from . import go_arguments
from .system import Failure
from .toolchain import Toolchain
from .wrapper import write_wrapper

# Flags that make the compiler write files of which the go command knows nothing.
SIDE_FILE_FLAGS = ("-fdump-", "-fsave-optimization-record", "-fplugin-arg-escape-dump",
                   "-fplugin-arg-escape-json")


def imported_packages(toolchain: Toolchain, verb: str, arguments: Sequence[str]) -> list[str]:
    """The packages that the go command will load, as far as it can tell beforehand.

    A standard package that is missed stays stock, which is safe.  Errors are left to the build,
    which words them best.
    """
    listing = subprocess.run(
        [toolchain.go, "list", "-compiler=gccgo", "-e", "-deps",
         *go_arguments.listing_arguments(verb, arguments)],
        env=os.environ | {"GCCGO": str(toolchain.gccgo)}, stdin=subprocess.DEVNULL,
        capture_output=True)
    return os.fsdecode(listing.stdout).splitlines()


def compiler_for(toolchain: Toolchain, packages: Sequence[str] | None) -> Path:
    """The stand-in for gccgo.  With --libgo, first rebuilds PACKAGES, or all if that is None."""
    if toolchain.libgo is None:
        return write_wrapper(toolchain)
    from .libgo import Library  # Not at the top, so that other runs start sooner.
    library = Library(toolchain)
    library.build(packages)
    return library.compiler(library.folder)


def writes_side_files(toolchain: Toolchain, arguments: Sequence[str]) -> bool:
    flags = [*arguments, os.environ.get("GOFLAGS", ""),
             *(f"-fplugin-arg-escape-{argument}" for argument in toolchain.plugin_arguments)]
    return any(marker in flag for flag in flags for marker in SIDE_FILE_FLAGS)


def prepare(toolchain: Toolchain, verb: str,
            arguments: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The command line and the environment that run "go VERB ARGUMENTS" with the plugin on."""
    packages: list[str] = []
    if toolchain.libgo is not None:
        mode = go_arguments.split(verb, arguments)[0].get("buildmode")
        if mode in ("c-archive", "c-shared", "shared"):
            raise Failure(f"--libgo makes executables only, so it cannot serve -buildmode={mode}")
        packages = imported_packages(toolchain, verb, arguments)
    environment = os.environ | {"GCCGO": str(compiler_for(toolchain, packages))}
    if writes_side_files(toolchain, arguments):
        # A package taken from the go command's cache would write nothing.
        environment["GCCGO_ESCAPE_RUN"] = f"{os.getpid()}.{time.time_ns()}"
        dumps = Path(os.environ.get("GCCGO_ESCAPE_DUMPS", ".")).absolute()
        dumps.mkdir(parents=True, exist_ok=True)
        environment["GCCGO_ESCAPE_DUMPS"] = str(dumps)
    return [str(toolchain.go), verb, "-compiler=gccgo", *arguments], environment


def print_environment(toolchain: Toolchain, packages: Sequence[str]) -> None:
    if packages and toolchain.libgo is None:
        raise Failure("env takes arguments only with --libgo: the standard packages to rebuild")
    if packages:
        from .libgo import Library
        Library(toolchain).require_known(packages)
    go_flags = dict.fromkeys([*os.environ.get("GOFLAGS", "").split(), "-compiler=gccgo"])
    settings = {"GCCGO": str(compiler_for(toolchain, packages or None)), "GO": str(toolchain.go),
                "GOFLAGS": " ".join(go_flags)}
    for name, value in settings.items():
        print(f"export {name}={shlex.quote(value)}")


def run(toolchain: Toolchain, subcommand: str, arguments: Sequence[str]) -> int:
    if subcommand == "env":
        print_environment(toolchain, arguments)
        return 0
    command, environment = prepare(toolchain, subcommand, arguments)
    # Python ignores these two, and the go command and the user's program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    os.execve(command[0], command, environment)
