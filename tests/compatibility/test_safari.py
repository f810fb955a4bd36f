"""Every script and stylesheet, held against MDN's data for Safari 15.4."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support.needs import need

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
ROOT = HERE.parents[1]

# A browser that lacks one of these ignores it, and the page is as usable.
HARMLESS = {
    "@page",
    "break-after: avoid",
    "break-before: avoid",
    "cursor: default",
    "cursor: pointer",
    "cursor: progress",
    "field-sizing",
    "overscroll-behavior",
    "resize",
    "text-wrap",
}

TOO_NEW = [
    ("js", "fetch('/', { signal: AbortSignal.timeout(5) })", ".timeout"),
    ("js", "new FormData(form, button)", "FormData's submitter"),
    ("js", "form.requestSubmit()", ".requestSubmit"),
    ("js", "names.toSorted()", ".toSorted"),
    ("js", "Object.groupBy(teams, side)", ".groupBy"),
    ("js", "requestIdleCallback(draw)", "requestIdleCallback"),
    ("js", "/(?<=a)b/", "lookbehind"),
    ("js", "class A { static {} }", "static block"),
    ("js", "/a/v", "Invalid regular expression flag (1:1)"),
    ("css", "a { & b { color: red } }", "nesting"),
    ("css", "a { b { color: red } }", "Colon is expected"),
    ("css", "a { @media print { color: red } }", "nesting"),
    ("css", "a { color: color-mix(in srgb, red, blue) }", "color-mix()"),
    ("css", "a { --ink: light-dark(black, white) }", "light-dark()"),
    ("css", "a { color: rgb(from red r g b) }", "relative colour"),
    ("css", "@media (width >= 40rem) { a { color: red } }", "range query"),
    ("css", "@container (min-width: 9rem) { a { color: red } }", "@container"),
    ("css", "a { grid-template-columns: subgrid }", "grid-template-columns: subgrid"),
    ("css", "a { height: 2lh }", "lh"),
    ("css", "a:user-invalid { color: red }", ":user-invalid"),
    ("css", "a { user-select: all }", "user-select"),
    ("css", "a { text-decoration: underline red }", "text-decoration as a shorthand"),
]


def too_new_in(paths):
    need((HERE / "node_modules").exists(), "Run `make generators`")
    return json.loads(subprocess.check_output(["node", HERE / "too_new.js", *paths]))


def test_no_script_or_stylesheet_needs_a_later_safari():
    folders = (ROOT / "service", ROOT / "docs" / "example")
    found = too_new_in(path for folder in folders for kind in ("*.js", "*.css") for path in folder.rglob(kind))

    assert {"site.js", "site.css", "page.js"} <= {Path(path).name for path in found}
    assert [(path, each) for path, features in found.items() for each in features if each not in HARMLESS] == []


def test_the_check_finds_each_kind_of_later_feature(tmp_path):
    paths = [tmp_path / f"{number}.{kind}" for number, (kind, _, _) in enumerate(TOO_NEW)]
    for path, (_, source, _) in zip(paths, TOO_NEW, strict=True):
        path.write_text(source)

    assert list(too_new_in(paths).values()) == [[feature] for _, _, feature in TOO_NEW]
