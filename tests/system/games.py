"""Children playing on a real server, and checks on what it then holds."""

import asyncio
from contextlib import contextmanager
from random import Random

from classroom.hosting import configuration, schema
from games.engine.marks import Scoring
from games.engine.moves import Move as EngineMove
from games.engine.storage import from_data, to_data
from games.tables import replay
from games.tables.dealing import opening_position
from games.tables.models import GameSession, Move
from tests.cast import client_for, make_student
from tests.devices import Device
from tests.player import Player
from tests.playing import computer, open_game, person, play_out
from tests.servers import run_cardinal

GAMES = ("thirty-eight", "quad", "beat-the-dealer")


def seat_children(school_class, *, robots=0, games=GAMES):
    """A table for each game, of two seats. Returns a session and a table's address per child."""
    places = []
    for game in games:
        children = [make_student(school_class, "Sample") for _ in range(2 - robots)]
        table = open_game(game, [*map(person, children), *(computer() for _ in range(robots))])
        sessions = [client_for(child).cookies["sessionid"].value for child in children]
        places += [(session, table.get_absolute_url()) for session in sessions]
    return places


async def sit_down(server, place):
    session, path = place
    player = Player(Device(server.port, sessionid=session), Random(0))
    await player.open(path)
    return player


class Ledger:
    """Sends moves, and keeps what the server has said about them."""

    def __init__(self):
        # In the form of the items of `saved_moves`.
        self.acknowledged = []
        self.latest = {}
        self.unanswered = {}

    async def take_turn(self, player):
        """Do whatever the page allows next."""
        if player.can_play_again:
            await player.play_again()
        elif player.is_awaited:
            await self.send(player, player.choose_move())
        else:
            await asyncio.sleep(0.01)
            await player.page.refresh()

    async def send(self, player, move):
        self.unanswered[player] = move
        reply = await player.send(move)
        assert reply.status == 200, reply
        self.latest[player] = (player.table_id, self.unanswered.pop(player))
        key = (player.table_id, int(move["seat"]), int(move["count"]))
        self.acknowledged.append((key, to_data(from_data(move, EngineMove))))

    async def send_again(self, player):
        """The move that got no reply, as the page would; or else the last one that did."""
        table_id, move = self.latest.get(player, (None, None))
        if player in self.unanswered:
            await self.send(player, self.unanswered[player])
        elif table_id == player.table_id:
            assert "already saved" in (await player.send(move)).text

    async def reach(self, count):
        while len(self.acknowledged) < count:
            await asyncio.sleep(0.001)


def saved_moves():
    """What people have played, by table, seat and the count of the seat's earlier moves."""
    moves = Move.objects.filter(made_by=Move.Maker.PERSON).select_related("seat")
    return {
        (move.seat.table_id, move.seat.number, move.number - 1): _as_sent(move.data)
        for move in moves
    }


def _as_sent(data):
    """The server stores what it took a move to mean beside what the device sent."""
    return {name: value for name, value in data.items() if name != "meaning"}


@contextmanager
def restored(backup, folder):
    """Restore a backup to a new SQLite site, and send this process's queries there."""
    result = run_cardinal(folder, "restore", backup)
    assert result.returncode == 0, result.stderr
    database = configuration.connect_to(folder / configuration.DATABASE_FILE)
    with schema.as_default(database), database.cursor() as cursor:
        cursor.execute("PRAGMA synchronous = OFF")
        yield


def assert_replays(table):
    """The seed and the stored moves lead to the stored game, and agree with the seats' totals."""
    table.reload()
    lines = replay.story(table)
    reached = lines[-1].position if lines else opening_position(table, len(table.seating))
    assert reached == table.position
    for seat in table.seating:
        assert seat.move_count == seat.moves.count()
        # Under the earlier scoring rules, an answer that was given away counted too.
        earlier = seat.answers.filter(attempt=1, undone=False)
        asked = (
            seat.answers.filter(attempt=1, undone=False, given_away=False)
            if table.scoring >= Scoring.FIRST_TRY
            else earlier
        )
        assert seat.answers_asked == asked.count()
        assert seat.own_turns == seat.turns.count()


def assert_all_replay_and_finish():
    for table in GameSession.objects.filter(status=GameSession.Status.PLAYING):
        assert play_out(table).status == GameSession.Status.FINISHED
    for table in GameSession.objects.all():
        assert_replays(table)
