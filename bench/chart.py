#!/usr/bin/env python3
"""Draws unshade-bench's table as an SVG bar chart: unshade-bench ... | bench/chart.py > docs/speed.svg"""
import sys
from typing import NamedTuple
from xml.sax.saxutils import escape

TITLES = {
    "spirv-list": "List SPIR-V", "dxil-list": "List DXIL",
    "spirv-reflect": "Reflect SPIR-V", "dxil-reflect": "Reflect DXIL", "dxil-skip-uses": "… without its uses",
    "spirv-assemble": "Assemble SPIR-V", "dxil-assemble": "Assemble DXIL",
}
WIDTH, BARS_START, LONGEST_BAR, ROW_HEIGHT, TOP = 720, 130, 400, 34, 40
STYLE = """text { font: 13px system-ui, sans-serif; fill: #24292f }
  .ours { fill: #3b6fd4 } .peer { fill: #8c959f } .faint { fill: #656d76 } .strong { font-weight: 600 }
  @media (prefers-color-scheme: dark) { text { fill: #e6edf3 } .faint { fill: #9198a1 } }"""


class Result(NamedTuple):
    title: str
    ratio: float
    peer: str


def read_results(table: str) -> list[Result]:
    rows = (line.split() for line in table.splitlines())
    return [Result(TITLES[row[0]], float(row[-4][:-1]), row[-1])
            for row in rows if row[1:2] == ["all"] and row[0] in TITLES and row[-4].endswith("x")]


def draw_row(result: Result, top: int, scale: float) -> str:
    end = BARS_START + result.ratio * scale
    return (f'<text x="0" y="{top + 16}">{result.title}</text>\n'
            f'<rect class="ours" x="{BARS_START}" y="{top}" width="{end - BARS_START:.1f}" height="16"/>\n'
            f'<rect class="peer" x="{BARS_START}" y="{top + 18}" width="{scale:.1f}" height="6"/>\n'
            f'<text x="{end + 8:.1f}" y="{top + 13}"><tspan class="strong">{result.ratio:.1f}×</tspan> '
            f'<tspan class="faint">{escape(result.peer)}</tspan></text>\n')


def draw(results: list[Result]) -> str:
    scale = LONGEST_BAR / max(result.ratio for result in results)
    height = TOP + ROW_HEIGHT * len(results)
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}">\n'
            f"<style>{STYLE}</style>\n"
            '<text class="faint" x="0" y="18">Speed of unshade (blue) over that of the tool it replaces '
            "(grey), on one thread</text>\n"
            + "".join(draw_row(result, TOP + ROW_HEIGHT * i, scale) for i, result in enumerate(results))
            + "</svg>\n")


def main() -> None:
    results = read_results(sys.stdin.read())
    if not results:
        sys.exit("chart.py: the table has no ratio; give unshade-bench its peers")
    sys.stdout.buffer.write(draw(results).encode())


if __name__ == "__main__":
    main()
