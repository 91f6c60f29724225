"""A catalog for each of settings.LANGUAGES. `make messages` runs this to update and compile them.

Teachers' pages stay in English. A new message joins every catalog, untranslated, if it comes from
one of CHILDRENS_SOURCES. To translate one from any other file, add its entry to any one .po.
"""

import ast
import gettext
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from django.conf import locale
from django.utils.translation import to_locale
from jinja2 import Environment

from classroom import settings

ROOT = Path(__file__).resolve().parent.parent
JINJA_TEMPLATES = sorted(ROOT.glob("templates/jinja2/**/*.html"))
LANGUAGES = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]

# A star matches across folders.
CHILDRENS_SOURCES = (
    "games/*.py",
    "classroom/assignments/agenda.py",
    "classroom/activities/live_class/joining.py",
    "classroom/activities/live_class/views/lobby.py",
    "classroom/assignments/opening.py",
    "classroom/assignments/purposes.py",
    "classroom/assignments/rematch.py",
    "classroom/activities/*/purposes.py",
    "classroom/assignments/standings.py",
    "classroom/assignments/views/home.py",
    "classroom/assignments/views/link.py",
    "classroom/people/credentials.py",
    "classroom/people/views/sign_in.py",
    "classroom/practice/rewards/*.py",
    "classroom/common/figures.py",
    "classroom/practice/purposes.py",
    "classroom/practice/session.py",
    "classroom/assignments/suggestions.py",
    "classroom/activities/checks/views/child.py",
    "classroom/activities/lab/*.py",
    "classroom/activities/rally/playing.py",
    "classroom/activities/rally/race.py",
    "templates/[45]0*.html",
    "templates/_speak.html",
    "templates/base.html",
    "templates/error.html",
    "templates/projector.html",
    "templates/student.html",
    "templates/assignments/*home.html",
    "templates/assignments/_pips.html",
    "templates/assignments/_task*",
    "templates/assignments/end_free_game.html",
    "templates/assignments/free_play.html",
    "templates/assignments/link.html",
    "templates/checks/_tile.html",
    "templates/checks/take.html",
    "templates/practice/*",
    "templates/django/*",
    "templates/hosting/*",
    "templates/integrations/lti/new_window.html",
    "templates/integrations/lti/onward.html",
    "templates/integrations/lti/refused.html",
    "templates/integrations/oidc/_buttons.html",
    "templates/integrations/oidc/choose.html",
    "templates/integrations/oidc/onward.html",
    "templates/integrations/oidc/refused.html",
    "templates/jinja2/tables/*",
    "templates/lab/*",
    "templates/paper/*rules.html",
    "templates/paper/*score_sheet.html",
    "templates/paper/_card*.html",
    "templates/live/*",
    "templates/live_class/*lobby.html",
    "templates/live_class/*projector.html",
    "templates/people/*secret.html",
    "templates/people/_class_news.html",
    "templates/people/_locked.html",
    "templates/people/_student_menu.html",
    "templates/people/badge.html",
    "templates/people/code.html",
    "templates/people/door.html",
    "templates/people/names.html",
    "templates/reports/_family_sheet.html",
    "templates/reports/_older_games.html",
    "templates/reports/_kitchen_game.html",
    "templates/reports/family_page.html",
    "templates/reports/progress.html",
    "templates/rally/*",
    "templates/rewards/*",
    "templates/tables/*",
    "templates/talks/*projector.html",
    "templates/talks/_deal.html",
    "templates/talks/_measure.html",
    "templates/talks/_next_stage.html",
)
_EXCEPT = (
    "classroom/activities/lab/views/teacher.py",
    "templates/rally/_buttons.html",
    "templates/rally/_lesson_card.html",
    "templates/rally/missed.html",
    "templates/practice/supports.html",
    "templates/practice/breaks.html",
    "templates/practice/focus.html",
    "templates/practice/plan.html",
    "templates/practice/steer.html",
    "templates/lab/*teach.html",
    "templates/lab/_notes.html",
    "templates/lab/_roll.html",
)


def is_for_children(path):
    def among(patterns):
        return any(fnmatch(path, pattern) for pattern in patterns)

    return among(CHILDRENS_SOURCES) and not among(_EXCEPT)


@dataclass(frozen=True)
class Entry:
    text: str

    @property
    def fields(self):
        found = re.findall(r'^(msg\S+) ((?:".*"\n?)+)', self.text, re.MULTILINE)
        return {name: ast.literal_eval(f"({strings})") for name, strings in found}

    @property
    def key(self):
        """As gettext looks it up: the context, if there is one, and the singular."""
        return "\x04".join(text for name, text in self.fields.items() if name in _KEY_FIELDS)

    @property
    def english(self):
        return [text for name, text in self.fields.items() if name.startswith("msgid")]

    @property
    def translated(self):
        return [text for name, text in self.fields.items() if name.startswith("msgstr")]

    @property
    def sources(self):
        return " ".join(re.findall(r"^#: (.*)", self.text, re.MULTILINE)).split()


_KEY_FIELDS = ("msgctxt", "msgid")


def po_file(language):
    return ROOT / "classroom/locale" / to_locale(language) / "LC_MESSAGES/django.po"


def read(language):
    """The header, and then the messages."""
    return [Entry(text) for text in po_file(language).read_text("utf-8").strip().split("\n\n")]


def run(*command):
    subprocess.run(command, cwd=ROOT, check=True)


def start(language):
    """An empty catalog. Its plural forms are those of Django's own, which it is merged with."""
    po = po_file(language)
    djangos = gettext.translation("django", Path(locale.__file__).parent, [to_locale(language)])
    po.parent.mkdir(parents=True)
    for name in ("__init__.py", "formats.py"):
        shutil.copy(po_file("es").parents[1] / name, po.parents[1])
    header = (
        "Project-Id-Version: Cardinal",
        f"Language: {to_locale(language)}",
        "MIME-Version: 1.0",
        "Content-Type: text/plain; charset=UTF-8",
        "Content-Transfer-Encoding: 8bit",
        f"Plural-Forms: {djangos.info()['plural-forms']}",
    )
    po.write_text('msgid ""\nmsgstr ""\n' + "".join(f'"{line}\\n"\n' for line in header), "utf-8")


def jinja_as_python(path):
    """A Jinja2 template's messages, as calls that xgettext can read."""
    found = Environment(extensions=["jinja2.ext.i18n"]).extract_translations(
        path.read_text("utf-8")
    )
    calls = []
    for _line, function, strings in found:
        strings = [strings] if isinstance(strings, str) else filter(None, strings)
        calls.append(f"{function}({', '.join(map(repr, strings))})\n")
    return "".join(calls)


def extract():
    """Bring every message of the source into every catalog."""
    locales = [f"--locale={to_locale(language)}" for language in LANGUAGES]
    options = ("--ignore=tests", "--add-location=file", "--no-obsolete", "--no-wrap")
    # makemessages cannot read Jinja2, so each such template has a stand-in while it runs.
    stand_ins = {path.with_suffix(".py"): jinja_as_python(path) for path in JINJA_TEMPLATES}
    options += ("--ignore=templates/jinja2/*.html",)
    try:
        for path, source in stand_ins.items():
            path.write_text(source, "utf-8")
        run(sys.executable, "manage.py", "makemessages", *locales, *options)
    finally:
        for path in stand_ins:
            path.unlink(missing_ok=True)
    # A guess from a similar message would hide among the real translations.
    no_guesses = ("--clear-fuzzy", "--empty", "--clear-previous", "--no-wrap")
    for po in map(po_file, LANGUAGES):
        run("msgattrib", *no_guesses, f"--output-file={po}", po)


def update():
    for language in LANGUAGES:
        if not po_file(language).exists():
            start(language)
    extract()
    catalogs = {language: read(language) for language in LANGUAGES}
    wanted = {
        entry.key
        for entries in catalogs.values()
        for entry in entries
        if any(entry.translated) or any(map(is_for_children, entry.sources))
    }
    # Locations and dates would change with every edit of the source.
    churn = re.compile(r'^(#: |"POT-Creation-Date:|"Report-Msgid-Bugs-To:).*\n', re.MULTILINE)
    to_do = []
    for language, entries in catalogs.items():
        po, kept = po_file(language), [entry for entry in entries if entry.key in wanted]
        po.write_text(churn.sub("", "\n\n".join(entry.text for entry in kept) + "\n"), "utf-8")
        run("msgfmt", "--check-format", f"--output-file={po.with_suffix('.mo')}", po)
        if missing := [f"  {entry.english[0]}" for entry in kept if not all(entry.translated)]:
            to_do += [f"Translate these in {po.relative_to(ROOT)} and run again:", *missing]
    if to_do:
        sys.exit("\n".join(to_do))


if __name__ == "__main__":
    update()
