"""Rebuilds standard packages with the plugin, each when a program first needs it.

A rebuilt package has all the symbols of the stock one and comes before it on the link line, so it
replaces it for every caller.  Any subset is sound: a stock caller uses the ordinary entry points,
and a caller that used a summary names a symbol that only the right build defines.

Each compiler, plugin and set of flags has a folder in the cache, with:
    escape.so         the plugin that built it
    objects/          one object for each finished package
    libgo-escape.a    a thin archive of the objects
    import/           their export data and summaries, each added after the archive has its object
"""

import os
import shlex
from collections.abc import Collection, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from graphlib import TopologicalSorter
from pathlib import Path

from .libgo_stock import StockLibrary, extract_import_file
from .system import Failure, cache_folder, digest, locked, output_of, replacing, say
from .toolchain import Toolchain, plugin_flags
from .wrapper import write_wrapper

# Plugin arguments that change no code, and so need no library of their own.
REPORTING_KEYS = ("m", "dump", "json", "stamp")
CLONE_GROWTH = "clone-growth=100"


def job_count() -> int:
    chosen = os.environ.get("GCCGO_ESCAPE_JOBS") or str(len(os.sched_getaffinity(0)))
    if not chosen.isdecimal() or int(chosen) == 0:
        raise Failure(f"GCCGO_ESCAPE_JOBS must be a positive number, not {chosen!r}")
    return int(chosen)


def extra_flags() -> list[str]:
    try:
        return shlex.split(os.environ.get("GCCGO_ESCAPE_LIBGO_FLAGS", ""))
    except ValueError as error:
        raise Failure(f"cannot read GCCGO_ESCAPE_LIBGO_FLAGS: {error}") from error


class Library:
    def __init__(self, toolchain: Toolchain) -> None:
        self.stock = StockLibrary(toolchain)
        if (wanted := os.environ.get("GOARCH")) and wanted != self.stock.architecture:
            raise Failure(f"--libgo builds for {self.stock.architecture}, not for GOARCH={wanted}")
        arguments = [CLONE_GROWTH, *(argument for argument in toolchain.plugin_arguments
                                     if argument.partition("=")[0] not in REPORTING_KEYS)]
        contents = toolchain.plugin.read_bytes()
        key = digest(self.stock.key, contents, *arguments, *extra_flags())
        self.folder = cache_folder() / "libgo" / key
        # With a copy, a plugin that is rebuilt meanwhile cannot get into this library.
        self.toolchain = toolchain._replace(plugin=self.folder / "escape.so")
        if not self.toolchain.plugin.exists():
            with replacing(self.toolchain.plugin) as partial:
                partial.write_bytes(contents)
        self.flags = plugin_flags(self.toolchain.plugin, arguments) + extra_flags()

    def object_file(self, package: str) -> Path:
        return self.folder / "objects" / f"{package}.o"

    def require_known(self, packages: Iterable[str]) -> None:
        if unknown := [package for package in packages if package not in self.stock.imports]:
            raise Failure(f"not in the standard library: {', '.join(unknown)}")

    def build(self, packages: Iterable[str] | None) -> None:
        """Makes sure that the standard ones of PACKAGES are rebuilt, with their imports."""
        needed = self.stock.closure(self.stock.imports if packages is None else packages)
        if self.is_published(needed & self.stock.rebuildable):
            return
        with locked(self.folder / "lock"):
            for leftover in self.folder.glob("objects/**/*.partial"):
                leftover.unlink()
            self.compile_in_order(needed)
            self.publish(self.finished(), self.folder)

    def finished(self) -> list[str]:
        return sorted(name for name in self.stock.rebuildable if self.object_file(name).exists())

    def is_published(self, packages: Iterable[str]) -> bool:
        return (self.folder / "libgo-escape.a").exists() and all(
            (self.folder / "import" / f"{package}.gox").exists() for package in packages)

    def compile_in_order(self, packages: Collection[str]) -> None:
        """Compiles the missing PACKAGES in parallel, each after its imports."""
        missing = self.stock.rebuildable.intersection(packages).difference(self.finished())
        order = TopologicalSorter({package: self.stock.imports[package]
                                   for package in sorted(packages)})
        order.prepare()
        running: dict[Future[None], str] = {}
        finished = 0
        workers = ThreadPoolExecutor(job_count())
        try:
            while order.is_active():
                for package in order.get_ready():
                    if package in missing:
                        running[workers.submit(self.compile, package)] = package
                    else:
                        order.done(package)
                for job in wait(running, return_when=FIRST_COMPLETED).done:
                    job.result()
                    finished += 1
                    say(f"[{finished}/{len(missing)}] rebuilt {running[job]}")
                    order.done(running.pop(job))
        finally:
            workers.shutdown(cancel_futures=True)

    def compile(self, package: str) -> None:
        with replacing(self.object_file(package)) as partial:
            output_of([self.toolchain.gccgo, "-c", *self.stock.flags(package), *self.flags,
                       f"-fgo-pkgpath={package}", "-I", self.folder / "objects",
                       "-I", self.stock.folder / "import", "-o", partial,
                       *self.stock.files(package)], partial.parent)
            self.stock.require_same_exports(package, partial)

    def publish(self, packages: Sequence[str], folder: Path) -> None:
        """Makes FOLDER a library of the finished PACKAGES."""
        with replacing(folder / "libgo-escape.a") as partial:
            output_of(["ar", "qcsDT", partial, *map(self.object_file, packages)])
        for package in packages:
            if not (import_file := folder / "import" / f"{package}.gox").exists():
                extract_import_file(self.object_file(package), import_file)

    def compiler(self, folder: Path) -> Path:
        """A stand-in for gccgo that imports from, and links, the library published in FOLDER."""
        flags = ["-I", str(folder / "import"), "-L", str(folder), "-lgo-escape"]
        if self.toolchain.libgo == "static":
            flags.append("-static-libgo")
        return write_wrapper(self.toolchain, flags)
