"""Reads the plugin's own time out of GCC's -ftime-report."""

import re

# A row's name, then its user time and its system time, each perhaps followed by a percentage.
ROW = re.compile(r"^ (\S.*?) *: +([\d.]+) (?:\( *\d+%\))? *([\d.]+) ", re.MULTILINE)


def seconds(report: str, row: str) -> float:
    """Processor time under ROW, over all the compilations that REPORT covers."""
    return sum(float(user) + float(system)
               for name, user, system in ROW.findall(report) if name == row)


def plugin_seconds(report: str) -> float:
    return seconds(report, "plugin execution")


def total_seconds(report: str) -> float:
    return seconds(report, "TOTAL")
