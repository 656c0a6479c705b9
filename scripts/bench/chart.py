"""Draws the libraries' scores in a results file as an SVG bar chart."""

import argparse
import json
import math
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from .tables import OVERALL, Row

SERIES = {"plugin": ("with the plugin", "#0072b2"), "libgo": ("with --libgo", "#009e73"),
          "gc": ("gc", "#e69f00"), "alone": ("the plugin alone", "#cc79a7")}
TITLES = {"allocations": "Allocations", "bytes": "Bytes allocated", "time": "Run time"}
LEFT, TOP, PANEL, PANEL_GAP, BAR, GROUP_GAP = 90, 62, 190, 46, 11, 9


def add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> None:
    named = {name.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
             for name, value in attributes.items()}
    SubElement(parent, tag, named).text = text


def group_height(scores: dict[str, Row]) -> int:
    return len(scores[OVERALL]) * BAR + GROUP_GAP


def draw_panel(chart: Element, left: int, scores: dict[str, Row], measure: str) -> None:
    most = max(1, *(figures[measure] for row in scores.values() for figures in row.values()))
    scale = PANEL / (math.ceil(most * 10) / 10)
    add(chart, "text", TITLES[measure], x=left, y=TOP - 12, font_weight="bold")
    add(chart, "line", x1=left + scale, x2=left + scale, y1=TOP - 4,
        y2=TOP + len(scores) * group_height(scores), stroke="#bbb", stroke_dasharray="3 3")
    for group, row in enumerate(scores.values()):
        for index, (build, figures) in enumerate(row.items()):
            top, width = TOP + group * group_height(scores) + index * BAR, figures[measure] * scale
            add(chart, "rect", x=left, y=top, width=width, height=BAR - 1, fill=SERIES[build][1])
            add(chart, "text", f"{figures[measure]:.2f}", x=left + width + 3, y=top + BAR - 2,
                font_size=9, stroke="white", stroke_width=3, paint_order="stroke")


def draw_labels(chart: Element, scores: dict[str, Row]) -> None:
    add(chart, "text", "Stock gccgo is 1; less is better", x=8, y=20)
    for index, build in enumerate(scores[OVERALL]):
        label, colour = SERIES[build]
        add(chart, "rect", x=220 + index * 125, y=10, width=BAR, height=BAR, fill=colour)
        add(chart, "text", label, x=236 + index * 125, y=20)
    step = group_height(scores)
    for group, name in enumerate(scores):
        add(chart, "text", name, x=LEFT - 8, y=TOP + group * step + (step - GROUP_GAP) / 2 + 4,
            text_anchor="end", font_weight="bold" if name == OVERALL else "normal")


def draw(scores: dict[str, Row]) -> Element:
    measures = list(next(iter(scores[OVERALL].values())))
    width = LEFT + len(measures) * (PANEL + PANEL_GAP)
    height = TOP + len(scores) * group_height(scores) + GROUP_GAP
    chart = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif",
                            "font-size": "12", "width": str(width), "height": str(height),
                            "viewBox": f"0 0 {width} {height}"})
    add(chart, "title", "The libraries' benchmarks against stock gccgo")
    add(chart, "rect", width=width, height=height, fill="white")
    draw_labels(chart, scores)
    for index, measure in enumerate(measures):
        draw_panel(chart, LEFT + index * (PANEL + PANEL_GAP), scores, measure)
    indent(chart)
    return chart


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("chart", type=Path)
    options = parser.parse_args()
    results = json.loads(options.results.read_text()) if options.results.exists() else {}
    section = results.get("libraries") or results.get("allocations")
    if section is None:
        raise SystemExit(f"{options.results} has no scores of libraries; run make bench first")
    ElementTree(draw(section["figures"]["scores"])).write(options.chart, encoding="utf-8")
    print(f"Drew {options.chart}")


if __name__ == "__main__":
    main()
