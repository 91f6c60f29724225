"""Joining the files of a OneRoster or School Data Sync zip into a list with a row for each person.

A child is put in the classes that they are in today, or else in those that they start next.
"""

from collections import Counter, defaultdict

from django.utils import timezone
from django.utils.translation import gettext as _

from .oneroster_files import Record, read_records
from .sections import section_key
from .sheet import MAX_ROWS, Page, RosterError, Sheet, make_rows

_COLUMNS = "sourcedId status enabledUser username givenName familyName identifier email role"
_NEVER = "9999-12-31"

_Files = defaultdict[str, list[Record]]
_Places = dict[str, list[Record]]  # enrollments, by the id of a student or of a class


def read_oneroster(texts: dict[str, str]) -> Sheet:
    files = defaultdict(list, {name: list(read_records(name, texts[name])) for name in texts})
    today = timezone.localdate().isoformat()
    users = {user["sourcedId"]: user for user in files["users.csv"]}
    roles, gone = _roles(files, today)
    students = {person for person in users if roles[person] == "student"}
    if not students:
        raise RosterError(
            _("Nobody in this OneRoster file has the role of student. Is roles.csv missing?")
        )
    places, teaching = _enrollments(files, today)
    gone |= {person for person in students if person in places and not places[person]}
    if students <= gone:
        raise RosterError(
            _("Every enrollment in this OneRoster file has ended. Export it for the new term.")
        )

    attended = {place["classSourcedId"] for theirs in places.values() for place in theirs}
    titles = _titles([group for group in files["classes.csv"] if group["sourcedId"] in attended])
    order = {key: position for position, key in enumerate(titles)}
    teachers = {key: _teacher(teaching.get(key, []), users) for key in titles}
    # Parents, staff and leavers are shown as left out, unless they would make the list too long.
    shown = next((group for group in (users, students) if len(group) <= MAX_ROWS), students - gone)
    rows = [(1, [*_COLUMNS.split(), "class", "teacher"])]
    for number, user in enumerate(files["users.csv"], 2):
        person = user["sourcedId"]
        if person not in shown:
            continue
        user["role"] = roles[person] or "none"
        if person in gone:
            user["status"] = "inactive"
        theirs = {place["classSourcedId"] for place in places.get(person, [])}
        classes = sorted(theirs & order.keys(), key=order.__getitem__)
        cells = [user[column] for column in _COLUMNS.split()]
        cells.append("".join(f"{titles[key]};" for key in classes))
        cells.append("".join(f"{teachers[key]};" for key in classes))
        rows.append((number, cells))
    return Sheet((Page("", make_rows(rows)),))


def _next_day(today: str, *records: Record) -> str:
    """The first day from today on that is within the dates of all these records, or `_NEVER`."""
    if any(record["status"].lower() in ("tobedeleted", "inactive") for record in records):
        return _NEVER
    first = max(today, *(record["beginDate"] for record in records))
    end = min(record["endDate"] or _NEVER for record in records)  # the day after the last
    return first if first < end else _NEVER


def _roles(files: _Files, today: str) -> tuple[dict[str, str], set[str]]:
    """Each person's role, and the students whose every role has ended."""
    roles = {user["sourcedId"]: user["role"].lower() for user in files["users.csv"]}
    former = set()
    for record in files["roles.csv"]:
        person, role = record["userSourcedId"], record["role"].lower()
        if _next_day(today, record) != _NEVER:
            roles[person] = "student" if roles.get(person) == "student" else role
        elif role == "student":
            former.add(person)
    gone = {person for person in former if not roles.get(person)}
    return roles | dict.fromkeys(gone, "student"), gone


def _enrollments(files: _Files, today: str) -> tuple[_Places, _Places]:
    """Each student's enrollments, and those of each class's teachers."""
    terms = {term["sourcedId"]: term for term in files["academicSessions.csv"]}
    classes = {group["sourcedId"]: group for group in files["classes.csv"]}
    undated = Record(str)

    def start(place: Record) -> str:
        group = classes.get(place["classSourcedId"], undated)
        return min(
            _next_day(today, place, group, terms.get(key.strip(), undated))
            for key in group["termSourcedIds"].split(",")
        )

    def soonest(places: list[Record]) -> list[Record]:
        first = min(map(start, places))
        return [place for place in places if start(place) == first != _NEVER]

    by_student, by_class = defaultdict(list), defaultdict(list)
    for place in files["enrollments.csv"]:
        if place["role"].lower() == "student":
            by_student[place["userSourcedId"]].append(place)
        elif place["role"].lower() == "teacher":
            by_class[place["classSourcedId"]].append(place)
    return (
        {person: soonest(places) for person, places in by_student.items()},
        {key: soonest(places) for key, places in by_class.items()},
    )


def _teacher(places: list[Record], users: dict[str, Record]) -> str:
    """The primary teacher, or else the first, as in "Pat Adult <pat@school.example>"."""
    for place in sorted(places, key=lambda place: place["primary"].lower() != "true"):
        if user := users.get(place["userSourcedId"]):
            address = f"<{user['email']}>" if user["email"] else ""
            return f"{user['givenName']} {user['familyName']} {address}".replace(";", ",")
    return ""


def _titles(classes: list[Record]) -> dict[str, str]:
    """A different title for each class, by its id. Homerooms come first."""
    classes.sort(key=lambda group: group["classType"].lower() != "homeroom")
    titles = {
        group["sourcedId"]: group["title"].replace(";", ",")[:60] or group["sourcedId"]
        for group in classes
    }
    plain = dict(titles)
    for detail in ("classCode", "sourcedId"):
        uses = Counter(map(section_key, titles.values()))
        for group in classes:
            key = group["sourcedId"]
            if uses[section_key(titles[key])] > 1 and group[detail]:
                titles[key] = f"{plain[key]} ({group[detail][-16:].replace(';', ',')})"
    return titles
