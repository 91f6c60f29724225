import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.people.names import fold, short_names, with_number


def shown(names):
    return [with_number(*pair) for pair in short_names(names)]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Ana Lopez, Ben Lopez", "Ana, Ben"),
        ("Ana Lopez, Ana Marsh", "Ana L., Ana M."),
        ("Ana Lopez, Ana Lewis, Ana Marsh", "Ana Lo., Ana Le., Ana M."),
        ("Ana Li, Ana Lin", "Ana Li, Ana Lin"),
        ("Ana Lopez, Ana Lopes", "Ana Lopez, Ana Lopes"),
        ("Ana, Ana Lopez", "Ana, Ana L."),
        ("Sam O'Neil, Sam O’Brien", "Sam O'N., Sam O’B."),
        ("José Diaz, JOSE Marsh", "José D., JOSE M."),
        ("Søren Dahl, Soren Marsh", "Søren D., Soren M."),
        ("Ana Lopez, Ana Lopez", "Ana (1), Ana (2)"),
        ("Ana Lopez, Ana Marsh, ANA LÓPEZ", "Ana L. (1), Ana M., ANA L. (2)"),
    ],
)
def test_a_name_has_only_as_much_more_as_tells_it_apart(names, expected):
    pairs = [name.partition(" ")[::2] for name in names.split(", ")]
    assert shown(pairs) == expected.split(", ")


@given(st.lists(st.tuples(st.text("aAá L.", min_size=1, max_size=4), st.text("Ll'é", max_size=4))))
def test_any_class_is_told_apart_and_keeps_its_spelling(names):
    result = shown(names)
    assert len({fold(name) for name in result}) == len(names)
    assert all(
        name.strip().startswith(pair[0].strip()) for name, pair in zip(result, names, strict=True)
    )
