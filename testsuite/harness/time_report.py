"""Reads the plugin's own time out of GCC's -ftime-report."""

import re

# A row's name, then its user time and its system time, each perhaps followed by a percentage.
ROW = re.compile(r"^ (\S.*?) *: +([\d.]+) (?:\( *\d+%\))? *([\d.]+) ", re.MULTILINE)


def seconds(report: str, row: str, required: bool = True) -> float:
    """Processor time under ROW, over all the compilations that REPORT covers."""
    times = [float(user) + float(system)
             for name, user, system in ROW.findall(report) if name == row]
    if required and not times:
        raise SystemExit(f"escape: -ftime-report printed no row {row!r}")
    return sum(times)


def rewriting_seconds(report: str) -> float:
    """GCC leaves out a row that took next to nothing."""
    return seconds(report, "escape rewriting", required=False)


def plugin_seconds(report: str) -> float:
    return seconds(report, "escape analysis") + rewriting_seconds(report)


def total_seconds(report: str) -> float:
    return seconds(report, "TOTAL")
