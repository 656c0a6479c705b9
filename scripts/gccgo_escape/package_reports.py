"""Compiles packages with the plugin, without linking, and reads its JSON reports."""

import argparse
import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from .go_command import compiler_for, imported_packages
from .go_source import Sources
from .libgo import CLONE_GROWTH, Library
from .libgo_stock import StockLibrary
from .system import Failure, output_of
from .toolchain import Toolchain, prepare_argument

REPORT_VERSION = 1
# Verdicts do not depend on the level.
QUICKEST = "-O0"
# A site, a parameter or a step of a flow, as docs/reports.md describes them.
Record = dict[str, Any]


class Package(NamedTuple):
    sources: Sources
    sites: list[Record]
    parameters: list[Record]
    # What names it to a go command, with the flags that choose its files.
    go_arguments: list[str]
    # For a standard package, where its source is.
    library: StockLibrary | None = None


def add_package_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("packages", nargs="*", default=["."], metavar="PACKAGE",
                        help="import paths, patterns or Go files (default: the current folder)")
    parser.add_argument("--tags", metavar="LIST", help="build tags, as for go build")


def json_values(text: str) -> Iterator[Record]:
    """go list prints one value after another."""
    while text := text.lstrip():
        value, end = json.JSONDecoder().raw_decode(text)
        yield value
        text = text[end:]


def json_flag(folder: str) -> str:
    return f"-fplugin-arg-escape-{prepare_argument(f'json={folder}')}"


def read_records(folder: str, name: str) -> tuple[list[Record], list[Record]]:
    reports = [json.loads(path.read_bytes()) for path in sorted(Path(folder).glob("*.json"))]
    if not reports:
        raise Failure(f"the plugin wrote no report for {name}")
    if any(report["version"] != REPORT_VERSION for report in reports):
        raise Failure(f"the plugin's report is not of version {REPORT_VERSION}: "
                      "use the gccgo-escape that came with it")
    return ([site for report in reports for site in report["sites"] if not site["generated"]],
            [parameter for report in reports for parameter in report["parameters"]])


def go_list(toolchain: Toolchain, compiler: Path, arguments: Sequence[str]) -> str:
    return output_of([toolchain.go, "list", "-compiler=gccgo", *arguments],
                     environment=os.environ | {"GCCGO": str(compiler)})


def compile_own(toolchain: Toolchain, listed: Record, arguments: list[str]) -> Package:
    imports = imported_packages(toolchain, "build", arguments) if toolchain.libgo else []
    with TemporaryDirectory() as folder:
        # The folder's name is new, so this package, and only this one, misses the go cache.
        quote = "'" if '"' in folder else '"'
        flags = f"-gccgoflags={QUICKEST} {quote}{json_flag(folder)}{quote}"
        go_list(toolchain, compiler_for(toolchain, imports), ["-export", flags, *arguments])
        records = read_records(folder, listed["ImportPath"])
    names = sorted(listed.get("GoFiles", []) + listed.get("CgoFiles", []))
    sources = Sources(listed["ImportPath"], (Path(listed["Dir"], name) for name in names))
    return Package(sources, *records, arguments)


def compile_standard(toolchain: Toolchain, name: str) -> Package:
    """gccgo installs no source for these, so it comes from where --libgo finds it."""
    stock = StockLibrary(toolchain)
    if name not in stock.rebuildable:
        raise Failure(f"{name} is not among the standard packages that the plugin can compile")
    search = ["-I", str(stock.folder / "import")]
    if toolchain.libgo:
        library = Library(toolchain)
        library.build(stock.imports[name])
        search = ["-I", str(library.folder / "import"), *search]
        toolchain = toolchain._replace(
            libgo=None, plugin_arguments=(CLONE_GROWTH, *toolchain.plugin_arguments))
    with TemporaryDirectory() as folder:
        output_of([compiler_for(toolchain, []), QUICKEST, "-S", "-o", "package.s",
                   json_flag(folder), f"-fgo-pkgpath={name}", *search, *stock.files(name)],
                  Path(folder))
        records = read_records(folder, name)
    return Package(Sources(name, stock.files(name)), *records, [name], stock)


def names_of(listed: Record, given: list[str]) -> list[str]:
    """Named files, and a folder outside every module and GOPATH, have made-up import paths."""
    if listed["ImportPath"] == "command-line-arguments":
        return given
    if listed["ImportPath"].startswith("_/"):
        return [f"./{os.path.relpath(listed['Dir'])}"]
    return [listed["ImportPath"]]


def compile_packages(toolchain: Toolchain, options: argparse.Namespace) -> list[Package]:
    flags = [f"-tags={options.tags}"] if options.tags else []
    packages = []
    for listed in json_values(go_list(toolchain, toolchain.gccgo,
                                      ["-json", *flags, "--", *options.packages])):
        name = listed["ImportPath"]
        if listed.get("Standard"):
            packages.append(compile_standard(toolchain, name))
        elif listed.get("GoFiles") or listed.get("CgoFiles"):
            names = names_of(listed, options.packages)
            packages.append(compile_own(toolchain, listed, [*flags, *names]))
    if not packages:
        raise Failure(f"no Go files to compile in {' '.join(options.packages)}")
    return packages
