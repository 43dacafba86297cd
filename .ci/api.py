#!/usr/bin/env python3
"""Compares the public Rust API, as `cargo doc` shows it, with the snapshot in tests/api.txt.

`--record` adds new items to the snapshot. Nothing removes one.
"""

import html
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DOCS = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "doc" / "gridwright"
SNAPSHOT = ROOT / "tests" / "api.txt"

# What the compiler adds varies with its version, but for the traits that programs lean on.
VARIES = re.compile(r"\b(Freeze|Unpin|UnsafeUnpin|UnwindSafe|RefUnwindSafe|StructuralPartialEq)\b")
PARTS = re.compile(
    r'<pre class="rust item-decl">(?P<item>.*?)</pre>'
    r'|<h3 class="code-header">(?P<impl>impl.*?)</h3>'
    r'|<h4 class="code-header">(?P<member>(?:pub |type ).*?)</h4>',
    re.DOTALL,
)


def words(markup: str) -> str:
    markup = re.sub(r"<summary.*?</summary>|<a href=\"#\" class=\"tooltip\".*?</a>", "", markup)
    text = " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())
    return text.replace("( ", "(").replace(", )", ")").replace("/* private fields */", "..")


def lines(kind: str, text: str) -> Iterator[str]:
    """A type that may grow gets a line for each field or variant, so that growth only adds."""
    head, _, body = text.partition(" { ")
    if kind == "item" and body and ("non_exhaustive" in head or ".." in body):
        yield head
        yield from (part.strip(" ,}") for part in body.split(", ") if part.strip(" .,}"))
    elif not VARIES.search(text):
        yield text


def public_api() -> Iterator[str]:
    for page in DOCS.rglob("*.*.html"):
        path = "::".join([*page.relative_to(DOCS).parent.parts, page.name.split(".")[1]])
        for part in PARTS.finditer(page.read_text().split('id="blanket-implementations"')[0]):
            kind = part.lastgroup or ""
            yield from (f"{path}: {line}" for line in lines(kind, words(part[kind])))


def main() -> None:
    found, recorded = set(public_api()), set(SNAPSHOT.read_text().splitlines())
    if sys.argv[1:] == ["--record"]:
        recorded |= found
        SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(recorded)))
    faults = [f"broken: {line}" for line in sorted(recorded - found)]
    faults += [f"not recorded: {line}" for line in sorted(found - recorded)]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
