"""Every route of the site: who it lets in, and a request such as its own pages would send."""

from dataclasses import dataclass, field
from datetime import timedelta
from urllib.parse import urlencode

from django.urls import URLResolver, get_resolver, reverse

from tests.classroom.people.visiting import PASSWORD
from tests.world import PEOPLE

# The first of each is the one whose page it most is.
ANYONE = PEOPLE[::-1]
TEACHERS = ("owner", "other_teacher", "leader", "specialist")
OWNER = ("owner",)
CARES_FOR_THE_CHILD = ("owner", "specialist")
RUNS_THE_CLASS = ("owner", "substitute")
LEADER = ("leader",)
ADMINISTRATOR = ("other_teacher",)
CHILDREN = ("student", "classmate", "outsider")
THE_CLASS = ("student", "classmate")
PLAYER = ("student",)
PLAYER_AND_OWNER = ("student", "owner")
NOBODY = ()


@dataclass
class Route:
    name: str
    admits: tuple
    args: list = field(default_factory=list)
    form: dict = field(default_factory=dict)
    query: dict = field(default_factory=dict)
    # The address is itself the key, so those who were not given it can only guess.
    is_secret: bool = False

    @property
    def path(self):
        return reverse(self.name, args=self.args)

    def send(self, world, who, method, **options):
        """A form is also tried by GET, which must not act on it."""
        if self.is_secret and who not in self.admits:
            return world.visit(who, method, reverse(self.name, args=["a-guess"]))
        if method == "GET":
            return world.visit(who, method, self.path, self.query or self.form, **options)
        return world.visit(
            who, method, f"{self.path}?{urlencode(self.query)}", self.form, **options
        )


def route_names(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            namespace = f"{each.namespace}:" if each.namespace else ""
            yield from route_names(each.url_patterns, prefix + namespace)
        else:
            yield prefix + (each.name or str(each.pattern))


def routes(world):
    parts = (_signing_in, _people, _years, _assignments, _lessons, _reports, _tables, _admin)
    return [
        route
        for part in (*parts, _checks, _lti, _school_sign_in, _visitors)
        for route in part(world)
    ]


def _each(app, names, *terms, **more):
    return [Route(f"{app}:{name}", *terms, **more) for name in names.split()]


def _signing_in(w):
    password = "a brand new password"
    account = {"display_name": "New", "username": "new", "password1": password}
    account["password2"] = password
    change = {"old_password": PASSWORD, "new_password1": password, "new_password2": password}
    sign_in = {"username": w.owner.user.username, "password": PASSWORD, "next": "/admin/"}
    return [
        Route("hosting:health", ANYONE),
        *_each("people", "front sign-out", ANYONE),
        Route("people:class-news", CHILDREN, query={"since": 0}),
        Route("people:code", ANYONE, form={"code": w.school_class.code}),
        Route("people:join", ANYONE, [w.school_class.code]),
        Route("people:secret", ANYONE, [w.student.pk], {"picture": "cat", "passphrase": "guess"}),
        Route("people:badge", ANYONE, form={"badge": w.outsider.badge}),
        Route("people:sign-in", ANYONE, form=sign_in),
        *_each("people", "set-up invitation", ANYONE, [w.invitation], account),
        Route("people:reset-password", ANYONE, w.reset_link),
        Route("people:change-password", TEACHERS, form=change),
        Route("people:invite", ADMINISTRATOR),
        Route("integrations:connections", ADMINISTRATOR),
        Route("people:reset-link", ADMINISTRATOR, [w.co_teacher.pk]),
    ]


def _school_sign_in(w):
    """No provider is set up, so none is contacted. The tests of `oidc` go on from there."""
    provider = {"name": "Ours", "issuer": "https://id.school.example", "domains": "school.example"}
    provider |= {"client_id": "cardinal", "client_secret": "sample"}
    return [
        *_each("oidc", "start callback", ANYONE, ["other"], query={"next": "/", "state": "1"}),
        Route("oidc:choose", ANYONE, ["other"], {"student": w.student.pk}),
        Route("oidc:invitation", ANYONE, [w.invitation, "other"]),
        *_each("oidc", "connect disconnect", TEACHERS, ["other"]),
        Route("oidc:provider", ADMINISTRATOR, ["other"], provider),
        *_each("oidc", "test remove", ADMINISTRATOR, ["other"]),
        Route("assignments:link", ANYONE, [w.assignment.pk]),
    ]


def _visitors(w):
    room, link, back = [w.school_class.pk], w.substitute_link, {"next": "/teach/"}
    return [
        Route("live_class:substitutes", OWNER, room, {"day": link.day + timedelta(days=1)}),
        Route("people:revoke-link", OWNER, [*room, link.pk], back),
        *_each("people", "links resume-links", OWNER, room),
        Route("live_class:substitute", ("substitute",), [link.token], is_secret=True),
        *_each("live_class", "start-table end-table", RUNS_THE_CLASS, [w.waiting.pk], back),
        Route("live_class:hand-over", RUNS_THE_CLASS, [w.waiting.pk, 0], back),
        Route("reports:family-link", OWNER, [w.student.pk]),
        Route("reports:family-page", ("family",), [w.family_link.token], is_secret=True),
        *_each("reports", "school school-export", LEADER, query={"days": 7, "format": "csv"}),
        Route("reports:school-export", LEADER, query={"format": "xlsx"}),
    ]


def _people(w):
    room, child = [w.school_class.pk], [w.student.pk]
    settings = {"name": "Room 9", "time_zone": "UTC", "language": "es", "secret": "passphrase"}
    names = {"names": f"Dara Sample\n{w.student.name}"}
    group = {"name": "Wrens", "students": w.student.pk}
    details = {"given_name": "Ada", "family_name": "Sample", "language": "es", "sis_id": "7"}
    return [
        Route("people:classes", TEACHERS),
        Route("rosters:new-class", TEACHERS, form=settings | {"names": "Dara Sample"}),
        *_school_import(w, settings),
        *_each("people", "students cards replace-code allow-tries archive unarchive", OWNER, room),
        Route("people:class-settings", OWNER, room, settings),
        Route("rosters:add-students", OWNER, room, names),
        Route("rosters:add-students", OWNER, room, _confirmed(w, "add-students", room, names)),
        Route("rosters:merge", OWNER, child, {"other": w.classmate.pk}),
        Route("people:add-teacher", OWNER, room, {"teacher": w.other_teacher.pk}),
        Route("people:remove-teacher", OWNER, [*room, w.co_teacher.pk]),
        Route("people:delete-class", OWNER, room, {"name": w.school_class.name}),
        Route("people:new-group", OWNER, room, group),
        Route("people:group", OWNER, [w.group.pk], group),
        Route("people:delete-group", OWNER, [w.group.pk]),
        Route("people:student", OWNER, child, details),
        *_each("people", "card reset-sign-in delete-student", OWNER, child),
        Route("people:unlock", RUNS_THE_CLASS, child, {"next": "/teach/"}),
        Route("people:move", OWNER, child, {"school_class": w.second_class.pk}),
    ]


def _years(w):
    room = w.school_class.pk
    offer = {"teacher": w.other_teacher.pk, "whole_class": "False", "students": w.student.pk}
    year = {f"class-{room}": "new", f"name-{room}": "Year 4", f"child-{w.student.pk}": ""}
    year[f"child-{w.classmate.pk}"] = "leaving"
    year[f"child-{w.partner.pk}"] = f"teacher-{w.co_teacher.pk}"
    return [
        Route("years:offer", OWNER, [room], offer, {"student": w.student.pk}),
        Route("years:accept", OWNER, [w.offer_in.pk], {"school_class": room, "name": ""}),
        Route("years:decline", OWNER, [w.offer_in.pk]),
        Route("years:withdraw", OWNER, [w.offer_out.pk]),
        Route("years:new-year", TEACHERS, form=year),
        Route("years:leavers", TEACHERS),
        Route("years:keep", OWNER, [w.leaver.pk]),
        Route("years:retention", ADMINISTRATOR, form={"months": 12}),
    ]


def _school_import(w, settings):
    pasted = settings | {"names": "Name,Section\nDara Sample,Wrens"}
    return [
        Route("rosters:import-classes", TEACHERS, form=pasted),
        Route("rosters:import-classes", TEACHERS, form=_confirmed(w, "import-classes", [], pasted)),
    ]


def _confirmed(w, name, args, pasted):
    """What pressing Import sends, on the preview of this paste."""
    page = w.visit("owner", "POST", reverse(f"rosters:{name}", args=args), pasted)
    return {"upload": page.context["upload"], "confirm": page.context["plan"].fingerprint}


def _assignments(w):
    room, assignment, back = [w.school_class.pk], [w.assignment.pk], {"next": "/teach/"}
    terms = {"title": "More", "opens_at": "", "due_at": "2098-03-10T23:59", "games_required": 2}
    terms |= {
        "opponents": "choice",
        "computer_strength": "easy",
        "seats": 2,
        "whole_class": "False",
    }
    terms |= {"students": w.student.pk, "groups": w.group.pk}
    terms |= {"arithmetic": "whole", "rounds": 2}
    preset = {"preset": "quad-four-operations", "student": w.student.pk}
    adjustment = {"due_at": "2099-03-10T23:59", "score": 80, "comment": "Seen", **back}
    plan = {"method": "random", "planned_by": "random", "present": w.student.pk, "start": "on"}
    plan |= {"places": f"{w.student.pk} 0", "awaited": w.classmate.pk, "ending": w.table.pk}
    free_play = {"opponent": "easy", "preset": preset["preset"]}
    return [
        Route("assignments:home", CHILDREN, query={"since": 0}),
        Route("assignments:start", THE_CLASS, assignment),
        Route("assignments:free-play", CHILDREN, ["quad"], free_play),
        *_each("assignments", "list own-facts", OWNER, room),
        Route("assignments:create", OWNER, room, terms, preset),
        Route("assignments:samples", TEACHERS, ["quad-times-6-9"], query={"step": 1, "focus": "7"}),
        Route("assignments:edit", OWNER, assignment, terms),
        Route("assignments:copy", OWNER, assignment, {"classes": w.second_class.pk}),
        *_each("assignments", "detail try close reopen delete", OWNER, assignment),
        Route("assignments:adjust", OWNER, [*assignment, w.student.pk], adjustment),
        Route("assignments:set-aside", OWNER, [w.seat.pk], {"set_aside": 1, **back}),
        *_each("live_class", "lobby join", THE_CLASS, [w.unplayed.pk]),
        Route("live_class:join-table", THE_CLASS, [w.unplayed.pk, w.waiting.pk]),
        Route("live_class:seating", RUNS_THE_CLASS, assignment, plan | {"picked": 0, "pick": 1}),
        *_each(
            "live_class",
            "board projector",
            RUNS_THE_CLASS,
            room,
            query={"assignment": w.unplayed.pk},
        ),
        *_each("live_class", "pause resume sign-out", RUNS_THE_CLASS, room, back),
    ]


def _lessons(w):
    room, child = [w.school_class.pk], [w.student.pk]
    game = {"game": "quad", "arithmetic": "add-subtract"}
    typed = {"source": "typed", "cards": "3 6 2 7", "target": 8, **game}
    run = {"first": "middle", "second": "low", "prediction": "over", "games": 10}
    change = {"students": w.student.pk, "groups": w.group.pk}
    change |= {"kind": "pin", "skill": "division", "step": 2}
    sheet = {"difficulty": "easy", "sheet": 1, **game}
    return [
        Route("talks:start", OWNER, room, typed),
        Route("talks:start", OWNER, room, {"source": "hard", "turn": 1}),
        *_each("talks", "lead projector", OWNER, room),
        Route("talks:advance", OWNER, [w.talk.pk, 2]),
        Route("talks:end", OWNER, [w.talk.pk]),
        *_each("rally", "start end projector", RUNS_THE_CLASS, room),
        Route("rally:missed", OWNER, room, {"skill": "division"}),
        Route("rally:play", CHILDREN, query={"game": "salute"}),
        Route("rally:vote", CHILDREN, [1], query={"call": "h"}),
        *_each("lessons", "index score-sheet", OWNER, room),
        *_each("lessons", "guide rules", OWNER, [*room, "quad"]),
        Route("lessons:worksheet", OWNER, room, query=sheet),
        *_each("practice", "today go", CHILDREN, query={"together": 1}),
        Route("lessons:deck", OWNER, room, query={"skill": "division", "step": 2}),
        Route("lessons:small-group", OWNER, room, query={"skill": "division", "student": child[0]}),
        Route("lessons:flash-cards", CARES_FOR_THE_CHILD, child),
        Route("practice:plan", OWNER, room, {"minutes": 8, "days_a_week": 4, "is_on": 1}),
        Route("practice:steer-one", CARES_FOR_THE_CHILD, child, change | {"groups": []}),
        Route("practice:supports", CARES_FOR_THE_CHILD, child, {"minutes": 5, "is_untimed": 1}),
        Route(
            "practice:set-day-aside", CARES_FOR_THE_CHILD, child, {"day": w.note.date, "aside": 1}
        ),
        Route(
            "practice:breaks", OWNER, room, {"first_day": "2098-12-24", "last_day": "2098-12-31"}
        ),
        Route("practice:remove-break", OWNER, [*room, w.holiday.pk]),
        Route("practice:steer", OWNER, room, change, {"students": w.student.pk}),
        Route("practice:focus", OWNER, room, {"focus_skill": "division", "focus_facts": "7x8"}),
        *_each("lab", "home play download cards", CHILDREN),
        *_each("lab", "totals strategies", CHILDREN, query={"at": 4, "against": "class"}),
        Route("lab:predict", CHILDREN, form={"side": "under"}),
        Route("lab:start", CHILDREN, form={"mode": "cooperative"}),
        Route("lab:rank", CHILDREN, form={"add": 5, "remove": 4}),
        Route("lab:run", CHILDREN, form=run),
        *_each("lab", "teach projector close clear class-download", OWNER, room),
        Route("lab:reveal", OWNER, room, {"stage": 2}),
        Route("lab:show", OWNER, room, {"showing": 2, "split": "mode", "only": "under"}),
        Route("lab:class-run", OWNER, room, run),
    ]


def _reports(w):
    room, child = [w.school_class.pk], [w.student.pk]
    files = ["gradebook-xlsx", "canvas", "moodle", "answers-csv", "answers-xlsx", "standards-csv"]
    grades = {"format": "gradebook-csv", "assignment": w.assignment.pk}
    return [
        *_each("rewards", "map things", CHILDREN),
        Route("rewards:choose", CHILDREN, ["felt"], {"key": ""}),
        Route("reports:progress", CHILDREN, query={"page": 1}),
        *_each("reports", "class families export", OWNER, room),
        Route("reports:roll", OWNER, room, query={"since": 0}),
        Route("reports:standards", OWNER, room, query={"grade": 1}),
        Route("reports:gradebook", OWNER, room, query={"sort": w.assignment.pk, "page": 1}),
        Route("reports:export", OWNER, room, query=grades),
        *(Route("reports:export", OWNER, room, query={"format": key}) for key in files),
        Route("reports:student", CARES_FOR_THE_CHILD, child, query={"page": 1, "standard": "1"}),
        *_each("reports", "family student-data", OWNER, child),
        Route("reports:work", OWNER, [w.assignment.pk, w.student.pk]),
    ]


def _checks(w):
    room, child, grade = [w.school_class.pk], [w.student.pk], {"grade": 2}
    scores = {"day": w.note.date, f"right-{w.student.pk}": 9, **grade}
    aim = {"right": 20, "by": w.note.date + timedelta(weeks=9), "weeks_apart": 1, **grade}
    place = f"{w.student.checks.get(right=None).pk} 0"
    return [
        Route("checks:start", CHILDREN),
        Route("checks:take", CHILDREN, form={"place": place, "given": "7"}),
        Route("checks:list", OWNER, room, {"students": w.student.pk, **grade}),
        Route("checks:paper", OWNER, room, query=grade),
        Route("checks:scores", OWNER, room, scores),
        Route("checks:give-one", CARES_FOR_THE_CHILD, child, grade),
        Route("checks:paper-one", CARES_FOR_THE_CHILD, child, query=grade),
        Route("checks:scores-one", CARES_FOR_THE_CHILD, child, scores, grade),
        Route("checks:aim", CARES_FOR_THE_CHILD, child, aim),
        Route("checks:note", CARES_FOR_THE_CHILD, child, {"date": w.note.date, "text": "Pairs"}),
        Route("checks:remove", CARES_FOR_THE_CHILD, [*child, w.check.pk]),
        Route("checks:remove-note", CARES_FOR_THE_CHILD, [*child, w.note.pk]),
    ]


def _lti(w):
    room, platform, peer = [w.school_class.pk], [w.course.platform_id], w.peer
    login = {"iss": peer.url, "client_id": peer.client_id, "login_hint": "1"}
    return [
        Route("lti:keys", ANYONE),
        Route("lti:login", ANYONE, form=login | {"lti_message_hint": "1", "target_link_uri": "/"}),
        Route("lti:launch", ANYONE, form={"state": "old", "id_token": "a.b.c"}),
        Route("lti:choose", ANYONE, form={"ticket": "old", "activity": "assignment-1"}),
        Route("lti:add", ADMINISTRATOR, ["other"], peer.settings | {"client_id": "another"}),
        Route("lti:platform", ADMINISTRATOR, platform, peer.settings),
        *_each("lti", "test remove restored", ADMINISTRATOR, platform),
        Route("lti:replace-key", ADMINISTRATOR),
        Route("lti:link", TEACHERS, [w.course_ticket], {"school_class": w.second_class.pk}),
        *_each("lti", "course roster send send-anyway unlink", OWNER, room),
        Route("lti:stop", OWNER, [*room, w.course.columns.get().pk]),
    ]


def _tables(w):
    table, finished, back = [w.table.pk], [w.finished.pk], {"next": "/home/"}
    skipping = '[{"kind": "skip", "card": 0}]'
    return [
        Route("tables:help", ANYONE, ["quad"]),
        Route("tables:table", PLAYER_AND_OWNER, table, query={"seat": 1, "since": 0}),
        Route("tables:table", PLAYER_AND_OWNER, finished),
        Route("tables:move", PLAYER, table, {"seat": 0, "count": 1, "kind": "type", "text": "1"}),
        Route("tables:move", NOBODY, table, {"seat": 1, "count": 0, "kind": "take-card"}),
        Route("tables:table", PLAYER_AND_OWNER, [w.hand.pk]),
        Route("tables:move", PLAYER, [w.hand.pk], {"seat": 0, "count": 1, "moves": skipping}),
        Route("tables:how", PLAYER, [w.hand.pk], query={"seat": 0, "card": 1}),
        Route("tables:odds", PLAYER, finished, query={"seat": 0}),
        Route("tables:replay", PLAYER_AND_OWNER, finished, query={"seat": 1, "move": 2}),
        Route("tables:replay", OWNER, table),
        Route("tables:start", PLAYER_AND_OWNER, table, back),
        *_each("tables", "leave working away take-back", PLAYER, table),
        Route("tables:hand-over", PLAYER_AND_OWNER, [*table, 1]),
        Route("tables:end", OWNER, table, back),
        Route("tables:again", PLAYER, finished),
    ]


def _admin(w):
    search = {"q": "O", "class": w.school_class.pk, "date": "week", "o": 1, "p": 1}
    complete = {"app_label": "people", "model_name": "class", "field_name": "teachers", "term": "O"}
    colleague = [w.co_teacher.pk]
    found = [
        *_each("admin", "index jsi18n password_change password_change_done", TEACHERS),
        Route("admin:login", TEACHERS, query={"next": "/admin/"}),
        Route("admin:logout", ANYONE),
        Route("admin:app_list", TEACHERS, ["reports"]),
        Route("admin:autocomplete", ADMINISTRATOR, query=complete),
        Route("admin:people_teacher_changelist", ADMINISTRATOR, query={"q": "O", "o": 1}),
        Route("admin:people_teacher_change", ADMINISTRATOR, colleague, {"name": "Renamed"}),
        Route("admin:people_teacher_history", ADMINISTRATOR, colleague),
        Route("admin:people_teacher_add", NOBODY),
        Route("admin:people_teacher_delete", NOBODY, colleague, {"post": "yes"}),
    ]
    rows = {"gamescore": w.seat, "assignmentscores": w.assignment, "dailypractice": w.student}
    for model, row in rows.items():
        name = f"admin:reports_{model}"
        action = {"action": "answers_csv", "index": 0, "_selected_action": row.pk}
        found += [
            Route(f"{name}_changelist", TEACHERS, form=action, query=search),
            Route(f"{name}_change", OWNER, [row.pk]),
            Route(f"{name}_history", OWNER, [row.pk]),
            Route(f"{name}_add", NOBODY),
            Route(f"{name}_delete", NOBODY, [row.pk], {"post": "yes"}),
        ]
    return found
