"""Every catalog is whole and sound. If one of these fails, run `make messages`."""

import ast
import fnmatch
import gettext
import re
from collections import Counter
from datetime import UTC, datetime

import pytest
from django.conf import locale
from django.template import Context, Template
from django.urls import reverse
from django.utils import translation
from django.utils.translation import to_locale, trans_real
from django.utils.translation.template import templatize

from classroom.activities.lab.models import Stage
from classroom.assignments.models import Assignment
from classroom.assignments.presets import PRESETS
from classroom.learning import storing
from games.engine.registry import GAMES
from games.engine.skills import SKILLS
from tests import catalog
from tests.browser.scenes import SCENES
from tests.cast import client_for, make_class, make_student
from tests.classroom.activities.lab.labs import A_RUN, make_lab, play_game
from tests.classroom.activities.live_class.classes import sign_in
from tests.classroom.activities.talks import talking
from tests.classroom.assignments.making import make_assignment
from tests.classroom.reports.making import assign_preset, record_answers
from tests.reading import words

CATALOGS = {language: catalog.read(language)[1:] for language in catalog.LANGUAGES}
TEMPLATES = sorted(catalog.ROOT.glob("templates/**/*.html"))
MODULES = sorted([*catalog.ROOT.glob("classroom/**/*.py"), *catalog.ROOT.glob("games/**/*.py")])


def name_of(path):
    return path.relative_to(catalog.ROOT).as_posix()


every_language = pytest.mark.parametrize("language", catalog.LANGUAGES)


def compiled(language):
    with catalog.po_file(language).with_suffix(".mo").open("rb") as file:
        return gettext.GNUTranslations(file)


@every_language
def test_the_compiled_catalog_is_up_to_date(language):
    written = {
        (entry.key, form) if len(entry.english) > 1 else entry.key: text
        for entry in CATALOGS[language]
        for form, text in enumerate(entry.translated)
    }
    assert written == {key: text for key, text in compiled(language)._catalog.items() if key}


@every_language
def test_the_plural_forms_are_those_of_the_language(language):
    djangos = gettext.translation("django", locale.__path__[0], [to_locale(language)])

    def counts_alike(plural):
        return {tuple(n for n in range(200) if plural(n) == form) for form in range(6)} - {()}

    assert counts_alike(compiled(language).plural) == counts_alike(djangos.plural)


@every_language
def test_each_translation_keeps_the_placeholders_and_plurals(language):
    def placeholders(text):
        return Counter(re.findall(r"%\(\w+\)[a-z]|%.|<[^>]*>", text))

    counts_served = Counter(map(compiled(language).plural, range(200)))
    for entry in CATALOGS[language]:
        plural, wanted = len(entry.english) > 1, placeholders(entry.english[-1])
        assert len(entry.translated) == (len(counts_served) if plural else 1), entry.key
        for form, text in enumerate(entry.translated):
            # A form for one count alone, such as the Arabic dual, can say it without the number.
            may_lack = plural and counts_served[form] == 1
            assert text, entry.key
            assert placeholders(text) <= wanted, entry.key
            assert (wanted - placeholders(text)).total() <= may_lack, entry.key


def messages_in(path):
    """Catalog keys, found as xgettext would find them."""
    source = path.read_text("utf-8")
    if path in catalog.JINJA_TEMPLATES:
        source = catalog.jinja_as_python(path)
    elif path.suffix == ".html":
        string = r"""u?(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""
        call = rf"\b(?:_|n?p?gettext)\({string}(?:, {string})*"
        source = "\n".join(f"{each})" for each in re.findall(call, templatize(source)))
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name(function), [ast.Constant(str(first)), *rest]):
                if "pgettext" in function:
                    yield f"{first}\x04{rest[0].value}"
                elif function == "_" or "gettext" in function:
                    yield first


def test_every_message_of_the_childrens_sources_is_translated():
    sources = [path for path in TEMPLATES + MODULES if catalog.is_for_children(name_of(path))]
    messages = {message for path in sources for message in messages_in(path)}
    assert {"Go home", "%(count)s card won", "There is nothing to undo."} <= messages
    keys = {language: {entry.key for entry in entries} for language, entries in CATALOGS.items()}
    wanted = messages.union(*keys.values())
    assert {language: wanted - has for language, has in keys.items() if wanted - has} == {}


def test_the_english_is_american_and_its_apostrophes_curl():
    odd = re.compile(r"\w'|bracket|way round|\bthe mark\b|colour|practis", re.IGNORECASE)
    messages = {message for path in TEMPLATES + MODULES for message in messages_in(path)}
    assert [*filter(odd.search, messages)] == []


def test_every_listed_source_exists():
    names = [name_of(path) for path in TEMPLATES + MODULES]
    assert [each for each in catalog.CHILDRENS_SOURCES if not fnmatch.filter(names, each)] == []


def test_no_template_has_words_outside_the_translation_tags():
    blocks = r"{% (blocktranslate|trans|comment)\b.*?{% end\1 %}"
    # These blocks fill in an attribute or a key.
    keys = r"{% block (tab|section|scale|surface|body_class|classes) %}.*?{% endblock %}"
    unseen = re.compile(rf"(?s){blocks}|{keys}|{{%.*?%}}|{{{{.*?}}}}|{{#.*?#}}")
    names, found = {"Cardinal", "Canvas", "Moodle", "Schoology", "Excel", "CSV", "JSON", "LTI"}, {}
    # That one holds attributes of a tag.
    for path in set(TEMPLATES) - {catalog.ROOT / "templates/_language.html"}:
        markup = unseen.sub("", path.read_text("utf-8"))
        labels = re.findall(r'\b(?:alt|aria-label|placeholder|title|hx-confirm)="([^"]*)"', markup)
        text = re.sub(r"<[^>]*>|&\w+;", " ", markup)
        if loose := set(re.findall(r"[A-Za-z]{2,}", " ".join([text, *labels]))) - names:
            found[name_of(path)] = loose
    assert found == {}


@every_language
def test_numbers_stay_fit_for_svg_and_forms(language):
    with translation.override(language):
        assert Template("{{ x }} {{ pk }}").render(Context({"x": 1.5, "pk": 12345})) == "1.5 12345"


# The catalogs hold the same messages, so a page that is whole in Spanish is whole in them all.
@pytest.fixture
def school_class(teacher):
    return make_class(teacher, language="es")


@pytest.fixture
def read(monkeypatch):
    """`read(client, url)` is a page's words. It fails if the page wanted a missing translation."""
    missing = set()

    class Fallback(gettext.NullTranslations):
        def gettext(self, message):
            missing.add(message)
            return message

        def ngettext(self, singular, plural, count):
            return self.gettext(singular)

    monkeypatch.setattr(trans_real.translation("es"), "_fallback", Fallback())

    def read(client, url, post=None):
        page = client.post(url, post, follow=True) if post else client.get(url, follow=True)
        assert page.status_code == 200, url
        assert 'lang="es"' in page.text, url
        # These two games have the same name in both languages.
        assert missing - {"38", "Quad"} == set(), url
        return words(page)

    return read


def url(name, *owners):
    return reverse(name, args=[getattr(each, "pk", each) for each in owners])


# The crowded table is slow to build, and has no words of its own.
@pytest.mark.parametrize("scene", [name for name in SCENES if name != "quad_crowded"])
def test_a_table_in_every_phase(scene, read, student, classmate):
    table, child = SCENES[scene](student, classmate), client_for(student)
    assert "Cómo jugar" in read(child, table.get_absolute_url())
    if table.is_over:
        assert "Siguiente" in read(child, url("tables:replay", table) + "?move=999")


def test_signing_in(read, client, student):
    assert "Toca tu nombre" in read(client, url("people:join", student.school_class.code))
    assert "Toca tus 3 dibujos" in read(client, url("people:secret", student))
    assert "Escribe el código de tu clase" in read(client, url("people:code"))
    assert "no funcionó" in read(client, url("people:badge"), {"badge": "unknown"})


def test_the_secret_is_asked_for_in_the_childs_own_language(read, client, teacher):
    child = make_student(make_class(teacher, language="en"), "Ada", language="es")
    client.get(url("people:join", child.school_class.code))
    assert "Toca tus 3 dibujos" in read(client, url("people:secret", child))


def test_home_and_the_pages_it_leads_to(read, student, school_class):
    child = client_for(student)
    for key in PRESETS:
        assign_preset(school_class, key)
    home = read(child, url("assignments:home"))
    assert "Vence a quien reparte: Metas grandes" in home
    together = make_assignment(school_class, opponents=Assignment.Opponents.CLASSMATES)
    assert "Siguiente mesa libre" in read(child, url("live_class:lobby", together))
    for game in GAMES:
        assert "Elige tus cuentas" in read(child, url("assignments:free-play", game))
        assert "Ejemplo" in read(child, url("tables:help", game))


def test_progress_and_the_family_report(read, student, teacher, school_class):
    assignment = assign_preset(school_class, "quad-small-numbers")
    for day in (5, 6):
        when = datetime(2026, 1, day, 12, tzinfo=UTC)
        record_answers(assignment, student, "9 − 4 = 13", "2 × 3 = 6", active_at=when)

    assert "Mis récords" in read(client_for(student), url("reports:progress"))
    report = read(client_for(teacher), url("reports:family", student))
    assert "Tablas del 2, 5 y 10" in report
    for skill in SKILLS:
        storing.change([student], "pin", skill)
        assert "mesa de la cocina" in read(client_for(teacher), url("reports:family", student))


def test_what_a_teacher_prints_or_projects(read, student, teacher, school_class):
    desk = client_for(teacher)
    assert "O escanéame" in read(desk, url("people:cards", school_class))
    for game in GAMES:
        assert "Antes de jugar" in read(desk, url("lessons:rules", school_class, game))
    assert "Diferencia" in read(desk, url("lessons:score-sheet", school_class))
    sheet = "?game=quad&arithmetic=add-subtract&difficulty=easy&sheet=1"
    assert "Forma la meta" in read(desk, url("lessons:worksheet", school_class) + sheet)
    assert "Nuestro castillo" in read(desk, url("live_class:projector", school_class))


def test_a_number_talk(read, student, teacher, school_class):
    desk, child = client_for(teacher), client_for(student)
    sign_in(student)
    talking.send(desk, school_class)
    assert "Forma 8." in read(child, url("assignments:home"))
    assert "Forma 8." in read(desk, url("talks:projector", school_class))
    talking.answer(student, "6 + 2")
    for stage in (2, 3):
        talking.advance(desk, school_class, stage)
        assert "Encontramos 1 manera" in read(desk, url("talks:projector", school_class))
        assert "Mira al frente" in read(child, talking.talk_table(student).get_absolute_url())


def test_the_lab(read, student, teacher, school_class):
    desk, child = client_for(teacher), client_for(student)
    lab = make_lab(school_class, Stage.STRATEGIES)
    play_game(student, side="under")
    assert "Mediana" in read(child, url("lab:run"), A_RUN)
    for page in ("play", "totals", "cards", "rank"):
        assert "Laboratorio del 38" in read(child, url(f"lab:{page}"))
    for lab.showing in Stage:
        lab.save()
        assert "Laboratorio del 38" in read(desk, url("lab:projector", school_class))


def test_an_error_page(student):
    assert "No encontramos esa página" in client_for(student).get("/nowhere/").text


@pytest.mark.parametrize(
    ("language", "direction", "how_to_play", "model_made"),
    [("ar", "rtl", "كيف نلعب", "نموذج حاسوبي"), ("zh-hans", "ltr", "怎么玩", "计算机模型")],
)
def test_the_other_languages(teacher, language, direction, how_to_play, model_made):
    child = make_student(make_class(teacher), "Ada", language=language)
    table = SCENES["quad_first_turn"](child, None)
    marked = f'lang="{language}" dir="{direction}"'
    page = client_for(child).get(table.get_absolute_url()).text
    assert f"<html {marked}" in page
    assert how_to_play in page
    report = client_for(teacher).get(url("reports:family", child)).text
    assert f'family-sheet" {marked}' in report
    assert model_made in report
