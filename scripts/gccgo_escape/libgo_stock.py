"""The compiler's own standard library: its packages, their imports, and their source.

Nothing here depends on the plugin, so it is cached once for each compiler, in a folder with:
    libgo/          the source
    import/         export data of every package; the system has none for internal ones
    files/          for each package, the list of its files and those that had to be generated
    library.json    the target, and what each package imports
"""

import json
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from . import gcc_source, libgo_generated
from .system import Failure, cache_folder, digest, locked, output_of, replacing, say
from .toolchain import Toolchain

# Change this when the same compiler and plugin would give different cache contents.
CACHE_FORMAT = "1"
# Besides the runtime and all that it imports, these stay stock.  Package syscall runs between fork
# and exec, where a frame may not grow; it and the others need files that only configure can make.
NEVER_REBUILT = frozenset(["syscall", "runtime/internal/syscall", "golang.org/x/sys/cpu",
                           "internal/buildcfg", "internal/goroot"])
# What differs in export data between two builds of one source: the paths of inline bodies, the
# lengths that include those, which unnamed types are listed, and the numbers of types.
BUILD_TRACES = re.compile(r"(?m)^ *// .*\.go:\d+$|<inl:\d+>$|^types [\d ]+$"
                          r'|^type \d+ (?!").*$|\btype -?\d+')


def export_data(path: Path) -> str:
    """The declarations that an object exports, or "" if it is not a Go package."""
    found = re.search(rb"(?s)v3;\npackage \w+\npkgpath .*?\nchecksum ", path.read_bytes())
    return os.fsdecode(found[0]) if found else ""


def extract_import_file(compiled: Path, destination: Path) -> None:
    """Keeps the sections that an importer reads: the front end's and the plugin's."""
    with replacing(destination) as partial:
        output_of(["objcopy", "-j", ".go_export", "-j", ".go_escape", compiled, partial])


def split_archive(archive: Path, folder: Path) -> dict[str, list[str]]:
    """Fills FOLDER/import from libgo.a, and returns the imports of each package."""
    members = folder / "members"
    members.mkdir()
    output_of(["ar", "x", archive], members)
    imports = {}
    for member in sorted(members.iterdir()):
        if exported := export_data(member):
            package = re.findall(r"(?m)^pkgpath (\S+)", exported)[0]
            names = re.findall(r'(?m)^import \S+ \S+ "(.*)"$', exported)
            imports[package] = [name for name in names if name != "unsafe"]
            extract_import_file(member, folder / "import" / f"{package}.gox")
    shutil.rmtree(members)
    return imports


class StockLibrary:
    def __init__(self, toolchain: Toolchain) -> None:
        self.gccgo = toolchain.gccgo
        self.archive = Path(output_of([self.gccgo, "-print-file-name=libgo.a"]).strip())
        if not self.archive.is_absolute():
            raise Failure(f"--libgo needs the static library libgo.a, which {self.gccgo} lacks")
        tree = toolchain.gcc_source.resolve() if toolchain.gcc_source else None
        self.banner = output_of([self.gccgo.resolve(), "--version"]).partition("\n")[0]
        status = self.archive.stat()
        self.key = digest(CACHE_FORMAT, self.banner, f"{status.st_size} {status.st_mtime}",
                          str(tree))
        self.folder = cache_folder() / "sources" / self.key
        self.source = self.folder / "libgo"
        if not self.folder.exists():
            self.unpack(toolchain.go, tree)
        description = json.loads((self.folder / "library.json").read_text())
        self.system: str = description["system"]
        self.architecture: str = description["architecture"]
        self.imports: dict[str, list[str]] = description["imports"]
        self.rebuildable = set(self.imports) - self.closure(["runtime"]) - NEVER_REBUILT

    def unpack(self, go: Path, tree: Path | None) -> None:
        version = output_of([self.gccgo, "-dumpfullversion"]).strip()
        origin = tree or gcc_source.debian_source(version, self.banner)
        with locked(self.folder.with_suffix(".lock")):
            if self.folder.exists():
                return
            say(f"unpacking the standard library's source from {origin}")
            partial = self.folder.with_suffix(".partial")
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir()
            if tree:
                gcc_source.copy_from_tree(tree, version, partial)
            else:
                gcc_source.copy_from_debian(origin, partial)
            system, architecture = output_of([go, "env", "GOHOSTOS", "GOHOSTARCH"]).split()
            (partial / "library.json").write_text(json.dumps(
                {"system": system, "architecture": architecture,
                 "imports": split_archive(self.archive, partial)}))
            partial.rename(self.folder)

    def closure(self, packages: Iterable[str]) -> set[str]:
        """Those of PACKAGES that are standard, with all that they import, directly or not."""
        reached = {package for package in packages if package in self.imports}
        pending = list(reached)
        while pending:
            new = set(self.imports[pending.pop()]) - reached
            reached |= new
            pending += new
        return reached

    def files(self, package: str) -> list[Path]:
        """The Go files that make up PACKAGE on this system."""
        folder = self.folder / "files" / package
        listing = folder / "files.json"
        if not listing.exists():
            with locked(folder / "files.lock", quietly=True):
                if not listing.exists():
                    names = [str(path.relative_to(self.folder))
                             for path in self.select_files(package, folder)]
                    with replacing(listing) as partial:
                        partial.write_text(json.dumps(names))
        return [self.folder / name for name in json.loads(listing.read_text())]

    def select_files(self, package: str, generated_folder: Path) -> list[Path]:
        folder = self.source / "go" / package
        names = output_of(["bash", self.source / "match.sh", f"--goarch={self.architecture}",
                           f"--goos={self.system}", "--srcdir=."], folder).split()
        files = [folder / name for name in names]
        return files + libgo_generated.generate(self.gccgo, self.source, package, files,
                                                generated_folder)

    def flags(self, package: str) -> list[str]:
        """The flags that libgo's Makefile and configure script choose for PACKAGE."""
        x86 = self.architecture in ("386", "amd64")
        flags = ["-g", "-O2"] + (["-minline-all-stringops"] if x86 else [])
        if package == "math":
            flags += ["-mfancy-math-387"] if x86 else []
            flags += ["-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"]
        return flags

    def require_same_exports(self, package: str, compiled: Path) -> None:
        """Stock packages will call the rebuilt one, so its declarations must not have changed."""
        def declarations(path: Path) -> set[str]:
            return set(BUILD_TRACES.sub("", export_data(path)).splitlines())

        if declarations(compiled) != declarations(self.folder / "import" / f"{package}.gox"):
            raise Failure(f"package {package}, rebuilt from {self.source}, does not declare what "
                          f"the one in {self.archive} does: the source is not this compiler's")
