"""The Spanish catalog. `make messages` runs this module to update and compile it.

Teachers' pages stay in English. A new message joins the catalog, untranslated, if it comes from
one of CHILDRENS_SOURCES. To translate one from any other file, add its entry to the .po.
"""

import ast
import re
import subprocess
import sys
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PO = ROOT / "classroom/locale/es/LC_MESSAGES/django.po"
MO = PO.with_suffix(".mo")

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
    "classroom/people/credentials.py",
    "classroom/people/views/sign_in.py",
    "classroom/rewards/*.py",
    "classroom/figures.py",
    "classroom/reports/gradebook.py",
    "classroom/activities/daily/session.py",
    "classroom/reports/own_facts.py",
    "classroom/activities/lab/*.py",
    "classroom/reports/skills/trends.py",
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
    "templates/daily/*",
    "templates/django/*",
    "templates/hosting/*",
    "templates/integrations/lti/new_window.html",
    "templates/integrations/lti/onward.html",
    "templates/integrations/lti/refused.html",
    "templates/integrations/oidc/_buttons.html",
    "templates/integrations/oidc/choose.html",
    "templates/integrations/oidc/refused.html",
    "templates/lab/*",
    "templates/paper/*rules.html",
    "templates/paper/*score_sheet.html",
    "templates/paper/_cards.html",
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
    "templates/reports/_score_rule.html",
    "templates/reports/_totals.html",
    "templates/reports/_trend*",
    "templates/reports/_work_list.html",
    "templates/reports/family_page.html",
    "templates/reports/progress.html",
    "templates/rewards/*",
    "templates/tables/*",
    "templates/talks/*projector.html",
    "templates/talks/_deal.html",
    "templates/talks/_measure.html",
    "templates/talks/_next_stage.html",
)
_EXCEPT = (
    "classroom/activities/lab/views/teacher.py",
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
    def spanish(self):
        return [text for name, text in self.fields.items() if name.startswith("msgstr")]

    @property
    def sources(self):
        return " ".join(re.findall(r"^#: (.*)", self.text, re.MULTILINE)).split()


_KEY_FIELDS = ("msgctxt", "msgid")


def read():
    """The header, and then the messages."""
    return [Entry(text) for text in PO.read_text("utf-8").strip().split("\n\n")]


def update():
    def run(*command):
        subprocess.run(command, cwd=ROOT, check=True)

    options = ("--locale=es", "--ignore=tests", "--add-location=file", "--no-obsolete", "--no-wrap")
    run(sys.executable, "manage.py", "makemessages", *options)
    # A guess from a similar message would hide among the real translations.
    run(
        "msgattrib",
        "--clear-fuzzy",
        "--empty",
        "--clear-previous",
        "--no-wrap",
        f"--output-file={PO}",
        PO,
    )
    kept = [e for e in read() if any(e.spanish) or any(map(is_for_children, e.sources))]
    text = "\n\n".join(entry.text for entry in kept) + "\n"
    # Locations and dates would change with every edit of the source.
    churn = r'^(#: |"POT-Creation-Date:|"Report-Msgid-Bugs-To:).*\n'
    PO.write_text(re.sub(churn, "", text, flags=re.MULTILINE), "utf-8")
    run("msgfmt", "--check-format", f"--output-file={MO}", PO)
    if missing := [entry.english[0] for entry in kept if not all(entry.spanish)]:
        sys.exit(
            "\n  ".join([f"Translate these in {PO.relative_to(ROOT)} and run again:", *missing])
        )


if __name__ == "__main__":
    update()
