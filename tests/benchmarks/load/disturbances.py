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
    names = "\n".join(f"{_word(row)} {_word(row + 1)}" for row in range(IMPORTED_ROWS))

    async def run(port):
        room = rooms.pop()
        device = Device(port, sessionid=room.teacher_session)
        path = f"/teach/classes/{room.school_class.pk}/students/"
        await device.visit(f"{path}add/")
        preview = await device.visit(f"{path}add/", {"names": names})
        students = find(r'name="students" value="(.*?)"', preview)
        added = await device.visit(f"{path}confirm/", {"students": students})
        assert f"{IMPORTED_ROWS} students were added" in added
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
