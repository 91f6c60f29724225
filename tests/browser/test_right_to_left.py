"""Where things are drawn on an Arabic page."""

from django.urls import reverse

from tests.browser.scenes import SCENES
from tests.cast import make_class, make_student

# The characters of an element's text that match a pattern, as they appear from left to right.
FROM_THE_LEFT = """(element, pattern) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), drawn = [];
    for (let node; (node = walker.nextNode()); ) {
        for (const { 0: letter, index } of node.data.matchAll(new RegExp(pattern, "g"))) {
            const range = new Range();
            range.setStart(node, index);
            range.setEnd(node, index + 1);
            drawn.push([range.getBoundingClientRect().x, letter]);
        }
    }
    return drawn.sort(([a], [b]) => a - b).map(([, letter]) => letter).join("");
}"""


def test_the_page_is_mirrored_and_its_arithmetic_is_not(visit, school_class, classmate):
    child = make_student(school_class, "Ada Q.", language="ar")
    page = visit(child.user)
    page.goto(SCENES["quad_number_line"](child, classmate).get_absolute_url())

    def drawn(selector, pattern=r"[\d−=]"):
        return page.locator(selector).first.evaluate(FROM_THE_LEFT, pattern)

    left, right = (page.inner_text(f"[data-slot={side}]") for side in ("left", "right"))
    assert drawn(".equation") == f"{left}−{right}="
    # The sentence starts at the right: "9 − 8 is not −99".
    assert drawn("[data-cue=miss]") == f"−99{left}−{right}"
    assert drawn(".keys.digits", "[123]") == "123"
    assert drawn(".seat", r"[AQ.]") == "AQ."


def test_a_sum_in_a_printed_sentence_reads_from_the_left(visit, teacher):
    school_class = make_class(teacher, language="ar")
    page = visit(teacher.user)
    page.goto(reverse("lessons:rules", args=[school_class.pk, "quad"]))
    assert page.locator(".sum").first.evaluate(FROM_THE_LEFT, r"[\d+=]") == "5+3=8"
