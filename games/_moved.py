"""Old import paths, which keep working with a `DeprecationWarning`.

This is in `games` because both packages must load it, and `games` cannot import `classroom`.
"""

import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from pkgutil import resolve_name
from types import ModuleType

# A package takes its modules along. A single name is written as "module:name", and one that the
# site no longer has a use for is kept in a `_retired` module.
MOVED = {
    "classroom.activities.live_class.tables:has_left": "classroom._retired:has_left",
    "classroom.assignments.calls": "classroom.people.calls",
    "classroom.assignments.live_class": "classroom.activities.live_class",
    "classroom.assignments.models.talk": "classroom.activities.talks.models",
    "classroom.assignments.models:NumberTalk": "classroom.activities.talks.models:NumberTalk",
    "classroom.assignments.opening:Purpose": "classroom.assignments.models:ClassGame.Purpose",
    "classroom.assignments.opening:is_shared": "classroom._retired:is_shared",
    "classroom.assignments.opening:resume_or": "classroom._retired:resume_or",
    "classroom.assignments.host:Purpose": "classroom.assignments.models:ClassGame.Purpose",
    "classroom.assignments.rematch:Purpose": "classroom.assignments.models:ClassGame.Purpose",
    "classroom.assignments.talks": "classroom.activities.talks",
    "classroom.people.double_clicks:deletes": "classroom._retired:deletes",
    "classroom.people.double_clicks:redirect_both_clicks": (
        "classroom._retired:redirect_both_clicks"
    ),
    "classroom.reports.charts": "classroom.charts",
    "classroom.reports.exports.files": "classroom.spreadsheets",
    "classroom.reports.figures": "classroom.figures",
    "classroom.reports.lab": "classroom.activities.lab",
    "classroom.reports.lessons": "classroom.activities.paper",
    "classroom.reports.models:Lab": "classroom.activities.lab.models:Lab",
    "classroom.reports.models:Notebook": "classroom.activities.lab.models:Notebook",
    "classroom.reports.models:Run": "classroom.activities.lab.models:Run",
    "classroom.reports.templatetags.lab": "classroom.activities.lab.templatetags.lab",
    "games.tables.live": "games.live",
    "games.tables.models.topic": "games.live.models",
}


def _new_module(old: str) -> str | None:
    if old in MOVED:
        return MOVED[old]
    package, _, name = old.rpartition(".")
    new_package = _new_module(package) if package else None
    return new_package and f"{new_package}.{name}"


def _warn(old: str, new: str) -> None:
    level, frame = 3, sys._getframe(2)
    # Blame the line that imported it, since Python shows only the warnings of the main script.
    while frame.f_back and "importlib" in frame.f_code.co_filename:
        level += "_bootstrap" not in frame.f_code.co_filename  # `warn` skips those by itself.
        frame = frame.f_back
    warnings.warn(f"{old} has moved to {new}.", DeprecationWarning, stacklevel=level)


class _Alias(SourceFileLoader):
    """Gives the very same module under its old path, so that no model is defined twice."""

    def exec_module(self, module: ModuleType) -> None:
        _warn(module.__name__, self.name)
        sys.modules[module.__name__] = import_module(self.name)


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        def old_name(name: str) -> object:
            if new := MOVED.get(f"{self.name}:{name}"):
                _warn(f"{self.name}:{name}", new)
                return resolve_name(new)
            raise AttributeError(f"module {self.name!r} has no attribute {name!r}")

        vars(module)["__getattr__"] = old_name
        super().exec_module(module)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(("classroom.", "games.")):
            return None
        if new := _new_module(name):
            return find_spec(new) and ModuleSpec(name, _Alias(new, ""))
        has_lost_names = any(old.startswith(f"{name}:") for old in MOVED)
        if has_lost_names and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
            return spec
        return None


sys.meta_path.insert(0, _Finder())
