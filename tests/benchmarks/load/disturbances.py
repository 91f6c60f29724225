"""Other work for the server while the lesson goes on.

Each function prepares the database and returns the coroutine function that does the work once.
"""

import asyncio

from tests.devices import Device, find

from . import school

SIGN_INS = 30
ARRIVAL_SECONDS = 5
IMPORTED_ROWS = 5000
EXPORTED_GAMES_EACH = 100


def children():
    """thirty children sign in within five seconds"""
    room = school.build_room(SIGN_INS)
    code = room.school_class.code
    ways = [(Device.sign_in_child, code, child.pk, child.pictures) for child in room.students]
    return lambda port: _sign_in(port, ways)


def teachers():
    """thirty teachers sign in within five seconds"""
    usernames = school.build_staff(SIGN_INS)
    ways = [(Device.sign_in_teacher, username, school.PASSWORD) for username in usernames]
    return lambda port: _sign_in(port, ways)


def roster():
    """a roster of 5,000 rows is previewed and imported"""
    rooms = [school.build_room(0) for _ in range(20)]

    async def run(port):
        room = rooms.pop()
        device = Device(port, sessionid=room.teacher_session)
        path = f"/teach/classes/{room.school_class.pk}/students/"
        # Other children each time, or the preview would ask whether they are the same.
        rows = range(IMPORTED_ROWS)
        names = "\n".join(f"{_word(row)} {_word(row + 1 + len(rooms))}" for row in rows)
        await device.visit(f"{path}add/")
        preview = await device.visit(f"{path}add/", {"names": names})
        sent = {key: find(f'name="{key}" value="(.*?)"', preview) for key in ("upload", "confirm")}
        assert f"New students: {IMPORTED_ROWS}." in await device.visit(f"{path}add/", sent)
        device.hang_up()

    return run


def export():
    """a class's 60,000 answers are exported as xlsx"""
    room = school.build_room(school.CLASS_SIZE, games_each=EXPORTED_GAMES_EACH)

    async def run(port):
        device = Device(port, sessionid=room.teacher_session)
        path = f"/teach/classes/{room.school_class.pk}/export/?format=answers-xlsx"
        assert (await device.visit(path)).startswith("PK")
        device.hang_up()

    return run


DISTURBANCES = {"children": children, "teachers": teachers, "import": roster, "export": export}


async def _sign_in(port, ways):
    async def one(place, sign_in, *secrets):
        await asyncio.sleep(ARRIVAL_SECONDS * place / len(ways))
        device = Device(port)
        await sign_in(device, *secrets)
        assert device.is_signed_in
        device.hang_up()

    await asyncio.gather(*(one(place, *way) for place, way in enumerate(ways)))


def _word(number):
    return "".join("bdklmnprst"[int(digit)] + "a" for digit in f"{number:04}").title()
