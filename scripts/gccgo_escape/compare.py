"""The subcommand compare: the verdicts of gc, of stock gccgo and of the plugin, side by side."""

import argparse
import json
import signal
from collections.abc import Sequence
from pathlib import Path

from .comparison import OUTCOMES, Row, make_rows, totals
from .gc_compiler import Gc, add_gc_option, find_gc, gc_messages
from .gc_verdicts import read_verdicts
from .package_reports import Package, add_package_options, compile_packages
from .toolchain import Toolchain

OUTPUT_VERSION = 1
WORSE_STATUS = 3
EXPRESSION_WIDTH = 48


def parse_options(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="gccgo-escape compare", allow_abbrev=False,
        description="Show where gc, stock gccgo and the plugin put each allocation.")
    add_package_options(parser)
    add_gc_option(parser)
    parser.add_argument("--show", action="append", choices=[*OUTCOMES, "all"],
                        help="the sites to list; may be repeated (default: better and worse)")
    parser.add_argument("--parameters", action="store_true", help="list parameters too")
    parser.add_argument("--json", action="store_true", help="print every row, as JSON")
    parser.add_argument("--fail-if-worse", action="store_true",
                        help=f"exit with {WORSE_STATUS} if any site is worse than under gc")
    return parser.parse_intermixed_args(arguments)


def all_totals(rows: Sequence[Row]) -> dict[str, dict[str, int]]:
    return {"sites": totals([row for row in rows if row.kind != "parameter"]),
            "parameters": totals([row for row in rows if row.kind == "parameter"])}


def reason_of(row: Row) -> str | None:
    return next((record["reason"] for record in row.records if record["reason"]), None)


def print_json(gc: Gc, rows: Sequence[Row]) -> None:
    listed = [{"file": str(row.place.file), "line": row.place.line, "column": row.column,
               "kind": row.kind, "expression": row.expression, "gc": row.gc, "gccgo": row.gccgo,
               "plugin": row.plugin, "outcome": row.outcome, "reason": reason_of(row),
               "gc_messages": row.gc_messages} for row in rows]
    print(json.dumps({"version": OUTPUT_VERSION, "gc": gc.version, "totals": all_totals(rows),
                      "rows": listed}, indent=1))


def printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)


def short_names(packages: Sequence[Package]) -> dict[Path, str]:
    """A file outside the current folder goes by its package's import path."""
    here = Path.cwd()
    return {path: str(path.relative_to(here)) if path.is_relative_to(here) and not package.library
            else f"{package.sources.import_path}/{path.name}"
            for package in packages for path in package.sources.lines}


def cells(row: Row, path: str) -> list[str]:
    expression = " ".join(printable(row.expression).split())
    if len(expression) > EXPRESSION_WIDTH:
        expression = expression[:EXPRESSION_WIDTH - 3] + "..."
    reason = reason_of(row) if row.plugin in ("heap", "leaks", "content-leaks") else None
    return [printable(f"{path}:{row.place.line}:"), row.outcome or "", row.gc or "-",
            row.gccgo or "-", f"{row.plugin} ({reason})" if reason else row.plugin or "-",
            row.kind, expression]


def print_table(table: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*table)]
    for line in table:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def print_totals(gc: Gc, rows: Sequence[Row]) -> None:
    print(f"The plugin against gc ({gc.version}, without inlining):")
    for title, count in all_totals(rows).items():
        at_times = count["better_at_times"]
        print(f"  {title}: {count['agree']} agree, {count['better']} better"
              + (f" ({at_times} only for some callers or paths)" if at_times else "")
              + f", {count['worse']} worse, {count['unmatched']} unmatched"
              + (f" ({count['only_gc']} only in gc)" if count["unmatched"] else ""))


def print_rows(rows: Sequence[Row], names: dict[Path, str], options: argparse.Namespace) -> None:
    wanted = options.show or ["better", "worse"]
    listed = [cells(row, names[row.place.file]) for row in rows
              if row.outcome in (OUTCOMES if "all" in wanted else wanted)
              and (options.parameters or row.kind != "parameter")]
    if listed:
        print_table([["", "", "gc", "gccgo", "plugin", "kind", "expression"], *listed])
        print()


def run(toolchain: Toolchain, subcommand: str, arguments: Sequence[str]) -> int:
    options = parse_options(arguments)
    gc = find_gc(options.gc)
    packages = compile_packages(toolchain, options)
    rows = [row for package in packages
            for row in make_rows(package, read_verdicts(gc_messages(gc, package), package.sources))]
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if options.json:
        print_json(gc, rows)
    else:
        print_rows(rows, short_names(packages), options)
        print_totals(gc, rows)
    return WORSE_STATUS if options.fail_if_worse and all_totals(rows)["sites"]["worse"] else 0
