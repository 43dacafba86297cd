"""Time, area and containment beside d3plus-shape: python benches/polygon_peers.py

Needs shapely, Node and npm. d3plus-shape is installed in a temporary folder.
"""

import json
import statistics
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from shapely import Polygon

# Its tries are random, so the time is the best of five and the rectangle is that of the last.
THEIRS = """
const fs = require("fs");
const { largestRect } = require("d3plus-shape");
const cases = JSON.parse(fs.readFileSync("cases.json"));
for (const each of cases) {
  const options = each.angle === "any" ? { cache: false } : { cache: false, angle: 0 };
  each.theirs = { ms: Infinity };
  for (let run = 0; run < 5; run++) {
    const start = performance.now();
    each.theirs.corners = largestRect(each.ring, options)?.points;
    each.theirs.ms = Math.min(each.theirs.ms, performance.now() - start);
  }
}
console.log(JSON.stringify(cases));
"""


def answers() -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        install = ["npm", "install", "--silent", "--ignore-scripts", "d3plus-shape@1.1.4"]
        subprocess.run([*install, "--prefix", folder], check=True)
        bench = ["cargo", "bench", "-q", "--bench", "speed", "--", "save-polygons"]
        subprocess.run([*bench, str(Path(folder, "cases.json"))], check=True)
        return json.loads(subprocess.check_output(["node", "-e", THEIRS], cwd=folder))


def summary(cases: list[dict[str, Any]], who: str) -> str:
    milliseconds = statistics.mean(case[who]["ms"] for case in cases)
    found = [Polygon(case[who].get("corners")) for case in cases]
    pairs = list(zip(cases, found, strict=True))
    share = statistics.median(it.area / Polygon(case["ours"]["corners"]).area for case, it in pairs)
    outside = sum(not it.is_empty and not Polygon(case["ring"]).covers(it) for case, it in pairs)
    return f"{milliseconds:.3f} ms, {share:.0%} of our area, {outside} outside"


if __name__ == "__main__":
    groups = defaultdict(list)
    for case in answers():
        groups[case["kind"], case["angle"]].append(case)
    for (kind, angle), cases in groups.items():
        print(f"{kind}, {angle}: {summary(cases, 'ours')}; d3plus {summary(cases, 'theirs')}")
