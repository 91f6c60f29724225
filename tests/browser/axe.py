from axe_playwright_python.base import AXE_SCRIPT

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

# Text that is still fading in would fail on contrast, so animations are run to their end.
_RUN = """async (tags) => {
    for (const animation of document.getAnimations()) {
        if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
    }
    const options = {runOnly: tags, preload: false, resultTypes: ["violations"]};
    return (await axe.run(document, options)).violations;
}"""


def assert_accessible(page):
    """Fail on any violation of WCAG 2.2 AA that axe can find in the page as it is now."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)  # Through the debugger, which the site's policy does not bind.
    found = [
        f"{violation['id']}: {node['html']}\n{node['failureSummary']}"
        for violation in page.evaluate(_RUN, WCAG_22_AA)
        for node in violation["nodes"]
    ]
    assert not found, f"axe found violations at {page.url}\n\n" + "\n\n".join(found)
