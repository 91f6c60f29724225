"""Styles, scripts and templates keep to what Safari 15, Chrome 100 and Firefox 102 all have.

This knows the features that are tempting, and not every one. `make old-browsers` tries the rest.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent

# For each kind of file: a pattern, and what to do instead.
TOO_NEW = {
    ".css": {
        r":has\(": "a class from the template, or @supports if it is only a nicety",
        r"\(scripting\b": "html.scripted",
        r"@container|container-type|\dcq(?:[whib]|min|max)\b": "@media, or @supports",
        r"\d[dsl]v[hw]\b": "var(--screen-height)",
        r"\dr?lh\b": "em",
        r"[{;\s](?:translate|rotate|scale):": "transform",
        r"@media[^{]*[<>]": "min-width or max-width",
        r"\b(?:color-mix|light-dark|(?:ok)?l(?:ab|ch))\(|\(from ": "a plain color",
        r"\bsubgrid\b|:popover-open|:user-(?:in)?valid|:modal|:nth-[\w-]+\([^)]* of ": "@supports",
        r"@(?:layer|property|scope|starting-style)\b|&": "plain rules",
        r"overflow(?:-[xy])?: *clip\b": "overflow: hidden",
        r"(?<!-webkit-)\b(appearance|user-select|backdrop-filter|mask(?:-image)?):": (
            "the -webkit- form just before it"
        ),
    },
    ".js": {
        r"\bsubmitter\b|\brequestSubmit\b": "the button's click",
        r"\bBroadcastChannel\b": "the storage event",
        r"\.(?:at|findLast|findLastIndex|toSorted|toReversed|toSpliced)\(": "older array methods",
        r"\bstructuredClone\b|\bObject\.(?:hasOwn|groupBy)\b|\bwithResolvers\b": "older functions",
        r"\brandomUUID\b|\bAbortSignal\.(?:timeout|any)\b|\bURL\.(?:canP|p)arse": "older functions",
        r"\.(?:show|hide|toggle)Popover\(|\.showModal\(": "a button with popovertarget",
        r"\.checkVisibility\(|\brequestIdleCallback\b|\bstartViewTransition\b": "older functions",
        r"\.inert\b|\.aria[A-Z]|\baria[A-Z]\w+:": "hidden, or setAttribute",
        r"\b(?:translate|rotate|scale): \[": "transform",
        r":has\(|\(\?<[=!]": "a plainer selector or pattern",
    },
    ".html": {
        r"<dialog\b|\bcommandfor=": "popover, for which site/popovers.js stands in",
        r"<[^<>]*\sinert[\s>]": "hidden",
        r"<search\b": 'role="search"',
        r'type="importmap"': "relative imports",
    },
}
_COMMENT = re.compile(r"/\*.*?\*/|(?<![:\w])//[^\n]*|\{#.*?#\}", re.DOTALL)
_GUARDED = re.compile(r"@supports[^{]*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}")
_PREFIXED = re.compile(r"-webkit-([\w-]+:[^;]+;)\s*\1")


def too_new(suffix, source):
    for harmless in (_COMMENT, _GUARDED, _PREFIXED):
        source = harmless.sub("", source)
    return [
        f"{found[0].strip()} (use {instead})"
        for pattern, instead in TOO_NEW[suffix].items()
        for found in re.finditer(pattern, source)
    ]


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_nothing_is_too_new_for_the_oldest_browsers(suffix):
    folders = ("static", "templates", "classroom", "games")
    paths = [path for folder in folders for path in (ROOT / folder).rglob(f"*{suffix}")]

    found = [
        f"{path.relative_to(ROOT)}: {feature}"
        for path in paths
        for feature in too_new(suffix, path.read_text("utf-8"))
    ]

    assert paths
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("suffix", "source", "count"),
    [
        (".css", "@media (scripting: enabled) { .play:has(.entry) { scale: 2; } }", 3),
        (".css", "@supports selector(:has(*)) { a:has(b) { top: 0; } } i:has(b) { top: 0; }", 1),
        (".css", "a { -webkit-appearance: none; appearance: none; } b { appearance: none; }", 1),
        (".js", "parts.findLast(Boolean); // Not event.submitter.", 1),
        (".html", "<dialog open>", 1),
    ],
)
def test_the_check_tells_a_bare_use_from_a_guarded_one(suffix, source, count):
    assert len(too_new(suffix, source)) == count
