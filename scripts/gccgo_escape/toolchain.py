"""Chooses the compiler, the go command and the plugin, and spells the plugin's flags."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from .system import Failure, cache_folder, output_of

PACKAGE_FOLDER = Path(__file__).resolve().parent
# Written by "make install": the compiler on one line, and its plugin on the next.
INSTALLATION_RECORD = PACKAGE_FOLDER / "installation"
CHECKOUT_COMPILER = "gccgo-12"


class Toolchain(NamedTuple):
    gccgo: Path
    go: Path
    plugin: Path
    # Each is KEY or KEY=VALUE.
    plugin_arguments: tuple[str, ...] = ()
    # How a program that uses the rebuilt library links the runtime: "static" or "shared".
    libgo: str | None = None
    gcc_source: Path | None = None

    def with_arguments(self, *arguments: str) -> "Toolchain":
        """The same toolchain with more plugin arguments."""
        added = tuple(map(prepare_argument, arguments))
        return self._replace(plugin_arguments=self.plugin_arguments + added)


def plugin_flags(plugin: Path, arguments: Iterable[str]) -> list[str]:
    return [f"-fplugin={plugin}", *(f"-fplugin-arg-escape-{argument}" for argument in arguments)]


def prepare_argument(argument: str) -> str:
    """Makes the folder of json=DIR, and its name absolute: the go command changes folder."""
    key, _, value = argument.partition("=")
    if key != "json" or not value:
        return argument
    folder = Path(value).absolute()
    if "=" in str(folder):
        raise Failure(f"GCC cannot pass a plugin a path that contains '=': {folder}")
    folder.mkdir(parents=True, exist_ok=True)
    return f"json={folder}"


def find_program(name: str, option: str) -> Path:
    path = shutil.which(name)
    if path is None:
        raise Failure(f"cannot find the program {name}: install it, or name another with {option}")
    return Path(path).absolute()


def default_compiler() -> str:
    chosen = os.environ.get("GCCGO")
    # After "gccgo-escape env", GCCGO names one of our own wrappers.
    if chosen and not Path(chosen).is_relative_to(cache_folder()):
        return chosen
    if INSTALLATION_RECORD.exists():
        return INSTALLATION_RECORD.read_text().splitlines()[0]
    return CHECKOUT_COMPILER


def default_go(gccgo: Path) -> str:
    """The go command that was built with the compiler: go-12 for gccgo-12."""
    real = gccgo.resolve()
    return str(real.with_name(real.name.replace("gccgo", "go")))


def default_plugin(gccgo: Path) -> Path:
    if not INSTALLATION_RECORD.exists():
        return PACKAGE_FOLDER.parents[1] / "build" / "escape.so"
    compiler, plugin = INSTALLATION_RECORD.read_text().splitlines()
    if Path(compiler).resolve() == gccgo.resolve():
        return Path(plugin)
    return Path(output_of([gccgo, "-print-file-name=plugin"]).strip()) / "escape.so"


def find_toolchain(gccgo: str | None = None, go: str | None = None,
                   plugin: str | None = None) -> Toolchain:
    """Fills in whatever the user did not choose."""
    compiler = find_program(gccgo or default_compiler(), "--gccgo")
    plugin_path = Path(plugin).absolute() if plugin else default_plugin(compiler)
    if not plugin_path.is_file():
        raise Failure(f"there is no plugin at {plugin_path}: run make, or name one with --plugin")
    if plugin_path.name != "escape.so":
        raise Failure(f"GCC names a plugin's options after its file, so {plugin_path} "
                      "must be called escape.so")
    return Toolchain(compiler, find_program(go or default_go(compiler), "--go"), plugin_path)
