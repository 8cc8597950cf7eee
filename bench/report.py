#!/usr/bin/env python3
"""Turns the JSON of segcast_bench into Markdown tables or an SVG chart, checks it, or merges
several runs into their medians."""

import argparse
import json
import math
import statistics
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

Json = dict[str, Any]

UNLIKE_RUNS = "the runs are not of the same workloads and rows"
WIDTH, LABEL_WIDTH, PLOT_WIDTH = 760, 210, 490
TOP, BAR_HEIGHT, GROUP_GAP = 76, 14, 10
COLOURS = ["#1f6fb2", "#e08a1e", "#3a9a5b", "#9a5bb5", "#7a7a7a"]


def figure(column: Json, value: float | None) -> str:
    if value is None:
        return ""
    if column["kind"] == "count":
        return f"{value:,.0f}"
    digits = 0 if value >= 100 else 1 if value >= 10 else 2 if value >= 1 else 3
    if column["kind"] in ("speedup", "cost"):
        return f"{value:,.{min(digits, 2)}f}x"
    return f"{value:,.{digits}f}"


def label_of(column: Json) -> str:
    return str(column.get("label", column["title"]))


def mean_label(table: Json) -> str:
    """Files from 1.0.0 have no `in_mean`: their means are over every row."""
    has_all = all(row.get("in_mean", True) for row in table["rows"])
    return "geometric mean" if has_all else "geometric mean of the maps"


def markdown_row(cells: list[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def markdown_table(table: Json) -> str:
    columns = table["columns"]
    rows = [
        ["Scene", "Load", *map(label_of, columns)],
        ["---", "---", *("---:" for _ in columns)],
    ]
    for row in table["rows"]:
        figures = (figure(c, row["figures"].get(c["title"])) for c in columns)
        rows.append([escape(row["scene"]), row["load"], *figures])
    means = [figure(column, column["mean"]) for column in columns]
    if len(table["rows"]) > 1 and any(means):
        rows.append([f"**{mean_label(table).capitalize()}**", "", *means])
    heading = f"### `{table['name']}`: {table['about']}"
    return "\n".join([heading, "", *map(markdown_row, rows)])


def machine(results: Json) -> str:
    return (
        f"segcast {results['version']}, back end {results['backend']}, "
        f"{results['compiler']}, {results['cpu']}"
    )


def markdown(results: Json, tables: list[Json]) -> str:
    caption = f"{machine(results)}. Peers: {results['peers']}."
    return "\n\n".join([caption, *map(markdown_table, tables)])


@dataclass
class Group:
    """The bars of one row: a speed-up for each column, where it has one."""

    label: str
    values: list[float | None]


@dataclass
class Axis:
    """Linear, from zero."""

    step: float
    ticks: int

    @staticmethod
    def reaching(largest: float) -> "Axis":
        power = 10.0 ** math.floor(math.log10(largest / 5))
        step = next(power * k for k in (1, 2, 5, 10) if largest / (power * k) <= 8)
        return Axis(step, math.ceil(largest / step))

    def length(self, value: float) -> float:
        return PLOT_WIDTH * value / (self.step * self.ticks)


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}"{style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return (
        f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
        f'fill="{colour}"/>'
    )


def draw_axis(axis: Axis, bottom: float) -> list[str]:
    shapes = []
    for value in (tick * axis.step for tick in range(axis.ticks + 1)):
        x = LABEL_WIDTH + axis.length(value)
        shapes.append(box(x - 0.5, TOP - 4, 1, bottom - TOP, "#ddd"))
        shapes.append(text(x, bottom + 12, f"{value:g}x", ' text-anchor="middle"'))
    return shapes


def draw_group(group: Group, top: float, axis: Axis) -> list[str]:
    middle = top + len(group.values) * BAR_HEIGHT / 2 + 4
    shapes = [text(LABEL_WIDTH - 8, middle, group.label, ' text-anchor="end"')]
    for i, value in enumerate(group.values):
        if value is not None:
            y, length = top + i * BAR_HEIGHT, axis.length(value)
            colour = COLOURS[i % len(COLOURS)]
            label = figure({"kind": "speedup"}, value)
            shapes.append(box(LABEL_WIDTH, y, length, BAR_HEIGHT - 1, colour))
            shapes.append(text(LABEL_WIDTH + length + 4, y + 11, label))
    return shapes


def draw_legend(titles: list[str]) -> list[str]:
    shapes = []
    for i, title in enumerate(titles):
        x = 16 + i * 145
        shapes += [box(x, 51, 12, 12, COLOURS[i % len(COLOURS)]), text(x + 16, 61, title)]
    return shapes


def chart(results: Json, table: Json, against: str) -> str:
    columns = [
        column
        for column in table["columns"]
        if column["kind"] == "speedup" and against.lower() in column["title"].lower()
    ]
    if not columns:
        which = f" against '{against}'" if against else ""
        raise ValueError(f"'{table['name']}' has no speed-up{which} to chart")
    titles = [column["title"] for column in columns]
    groups = [
        Group(f"{row['scene']}, {row['load']}", [row["figures"].get(t) for t in titles])
        for row in table["rows"]
    ]
    groups.append(Group(mean_label(table), [column["mean"] for column in columns]))
    axis = Axis.reaching(max(1, *(v or 0 for group in groups for v in group.values)))
    pitch = len(columns) * BAR_HEIGHT + GROUP_GAP
    bottom = TOP + len(groups) * pitch
    heading = f"Times as fast: {table['about']}"
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 24}" '
        f'width="{WIDTH}" font-family="sans-serif" font-size="12" fill="#222" role="img">',
        f"<title>{escape(heading)}</title>",
        box(0, 0, WIDTH, bottom + 24, "#fff"),
        text(16, 22, heading, ' font-size="15" font-weight="bold"'),
        text(16, 40, machine(results), ' fill="#666"'),
        *draw_legend([label_of(column) for column in columns]),
        *draw_axis(axis, bottom),
    ]
    for i, group in enumerate(groups):
        shapes += draw_group(group, TOP + i * pitch, axis)
    parity = box(LABEL_WIDTH + axis.length(1) - 0.5, TOP - 4, 1, bottom - TOP, "#222")
    return "\n".join([*shapes, parity, "</svg>"])


def check(tables: list[Json]) -> None:
    """Peers round differently, but one that is wrong this often is being misused."""
    for table in tables:
        for row in table["rows"]:
            for title, count in row["figures"].items():
                if title.endswith(" differs") and count > row["entrants"][0]["items"] / 10:
                    where = f"{table['name']}, {row['scene']}, {row['load']}"
                    raise ValueError(f"{where}: {title} in {count} answers, over a tenth")


def merge(runs: list[Any]) -> Any:
    """The same structure as each run, with the median of every measured number."""
    first = runs[0]
    if isinstance(first, dict):
        labels = ("name", "title", "scene", "load")
        if any(run.get(key) != first.get(key) for run in runs for key in labels):
            raise ValueError(UNLIKE_RUNS)
        shared = [key for key in first if all(key in run for run in runs)]
        return {key: merge([run[key] for run in runs]) for key in shared}
    if isinstance(first, list):
        if any(len(run) != len(first) for run in runs):
            raise ValueError(UNLIKE_RUNS)
        return [merge(list(items)) for items in zip(*runs)]
    if isinstance(first, (int, float)) and not isinstance(first, bool):
        return statistics.median_low(runs)
    return first


def load(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def select(results: Json, names: list[str]) -> list[Json]:
    """As on the benchmark's command line, 'small' stands for 'small-1' and its like."""
    tables: list[Json] = []
    for name in names:
        found = [t for t in results["tables"] if f"{t['name']}-".startswith(f"{name}-")]
        if not found:
            raise ValueError(f"it has no workload '{name}'")
        tables += found
    return tables or results["tables"]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="Example: report.py chart results.json standard --against embree > chart.svg",
    )
    parser.add_argument("form", choices=["tables", "chart", "check", "median"])
    parser.add_argument("json", type=Path, help="written by segcast_bench --json")
    parser.add_argument("workloads", nargs="*",
                        help="default: all; a chart shows the first; for median, more files")
    parser.add_argument("--against", default="", help="chart only the columns with this word")
    arguments = parser.parse_args()
    try:
        results = load(arguments.json)
        if arguments.form == "median":
            others = [load(Path(name)) for name in arguments.workloads]
            print(json.dumps(merge([results, *others]), indent=1))
            return
        tables = select(results, arguments.workloads)
        if arguments.form == "chart":
            print(chart(results, tables[0], arguments.against))
        elif arguments.form == "check":
            check(tables)
        else:
            print(markdown(results, tables))
    except (KeyError, IndexError, TypeError, json.JSONDecodeError) as error:
        sys.exit(f"report.py: {arguments.json} is not from segcast_bench --json: {error!r}")
    except (OSError, ValueError) as error:
        sys.exit(f"report.py: {arguments.json}: {error}")


if __name__ == "__main__":
    main()
