"""The subcommand report: annotated source as one web page that needs no other file.

All that comes from the user's program travels as JSON, and page_parts/page.js shows it as text.
"""

import argparse
import base64
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from string import Template

from .comparison import Row, make_rows
from .gc_compiler import add_gc_option, find_gc, gc_messages
from .gc_verdicts import read_verdicts
from .go_source import Place, Sources
from .hot_lines import Samples, hot_lines, read_samples
from .package_reports import Package, Record, add_package_options, compile_packages
from .system import Failure, say
from .toolchain import PACKAGE_FOLDER, Toolchain

PARTS = PACKAGE_FOLDER / "page_parts"


def parse_options(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="gccgo-escape report", allow_abbrev=False,
        description="Write the source, with each allocation's verdict and flow, as a web page.")
    add_package_options(parser)
    add_gc_option(parser)
    parser.add_argument("--no-gc", action="store_true", help="leave out gc's verdicts")
    parser.add_argument("--profile", type=Path, metavar="FILE",
                        help="a memory profile, by which to rank the lines that still allocate")
    parser.add_argument("-o", "--output", type=Path, default=Path("escape-report.html"),
                        metavar="FILE", help="the page (default: %(default)s)")
    return parser.parse_intermixed_args(arguments)


def rows_beside_gc(packages: Sequence[Package],
                   options: argparse.Namespace) -> tuple[str | None, list[list[Row]]]:
    """gc's version and each package's rows.  A gc that was not asked for need not work."""
    try:
        if not options.no_gc:
            gc = find_gc(options.gc)
            return gc.version, [make_rows(each, read_verdicts(gc_messages(gc, each), each.sources))
                                for each in packages]
    except Failure as failure:
        if options.gc:
            raise
        say(f"the page will not have gc's verdicts: {failure}")
    return None, [make_rows(package, None) for package in packages]


class PageData:
    """Builds what page.js reads.  A file is named by its index."""

    def __init__(self, packages: Sequence[Sources]) -> None:
        self.packages = packages
        paths = [path for sources in packages for path in sources.lines]
        self.index = {path: index for index, path in enumerate(paths)}

    def at(self, place: Place | None) -> Record:
        return {"file": self.index[place.file], "line": place.line} if place else {}

    def files(self) -> list[Record]:
        return [{"package": sources.import_path, "name": path.name,
                 "lines": [[token if token.kind else token.text for token in line]
                           for line in lines]}
                for sources in self.packages for path, lines in sources.lines.items()]

    def step(self, sources: Sources, step: Record) -> Record:
        place = sources.logical(step["file"], step["line"], step["step"].rpartition(" (")[0])
        label = f"{Path(step['file']).name}:{step['line']}" if step["line"] else ""
        return {"text": step["step"], "label": label} | self.at(place)

    def row(self, sources: Sources, row: Row) -> Record:
        # Of a parameter's leaks, the one with a cause says most.
        record: Record = max(row.records or [{}], key=lambda each: bool(each.get("cause")))
        said = [each.get(key) for each in row.records for key in ("message", "verdict", "remark")]
        return self.at(row.place) | {
            "codeLine": (row.code_place or row.place).line, "kind": row.kind,
            "expression": row.expression, "gc": row.gc, "gccgo": row.gccgo, "plugin": row.plugin,
            "outcome": row.outcome, "gcMessages": row.gc_messages,
            "messages": list(dict.fromkeys(filter(None, said))),
            "flow": [self.step(sources, step) for step in record.get("flow", [])],
        } | {key: record.get(key) for key in ("function", "size", "reason", "cause")}

    def profile(self, samples: Samples) -> Record:
        lines = hot_lines(samples, self.packages)
        if not lines:
            say("no allocation in the profile comes from these packages")
        return {"total": sum(objects for objects, _ in samples),
                "lines": [self.at(line.place) | {"objects": line.objects, "callee": line.callee}
                          for line in lines]}


def render(data: Record) -> str:
    script = (PARTS / "page.js").read_text("utf-8")
    return Template((PARTS / "page.html").read_text("utf-8")).substitute(
        style=(PARTS / "page.css").read_text("utf-8"), script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        # Without a "<", nothing can end the element that holds it.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))


def run(toolchain: Toolchain, subcommand: str, arguments: Sequence[str]) -> int:
    options = parse_options(arguments)
    samples = read_samples(options.profile) if options.profile else None
    packages = compile_packages(toolchain, options)
    gc_version, rows = rows_beside_gc(packages, options)
    page = PageData([package.sources for package in packages])
    options.output.write_text(render({
        "packages": [sources.import_path for sources in page.packages], "gc": gc_version,
        "files": page.files(), "profile": None if samples is None else page.profile(samples),
        "rows": [page.row(sources, row)
                 for sources, own in zip(page.packages, rows) for row in own],
    }), "utf-8")
    say(f"wrote {options.output}")
    return 0
