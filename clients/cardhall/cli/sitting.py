"""A person's seat at a table: shows what happens, and asks for moves."""

import sys
from contextlib import closing, suppress

from rich.console import Console

from cardhall.cli.drawing import Drawer, plain
from cardhall.cli.games import show_markdown
from cardhall.cli.typed_moves import Unclear, complete
from cardhall.client import BlockingClient, CardhallError
from cardhall.engines.cards.faces import Face
from cardhall.v1.table_pb2 import TABLE_STATUS_WAITING, View
from cardhall.wire.names import seat_names

with suppress(ImportError):
    import readline  # noqa: F401  (it gives `input` editing and history)

_OVERTAKEN = ("TABLE_FINISHED", "NOT_YOUR_TURN", "NOT_SEATED", "GAME_FAULT")
HELP = """\
Type a move as it is listed. A card or a number alone will do where only one
move fits it, and Enter where there is only one move. Also:
  hint    what a bot would do    sheet   the scores    table   show it again
  rules   the rulebook           resign  give up       quit    leave"""


class Sitting:
    def __init__(self, client: BlockingClient, table_id: str, console: Console, face: Face) -> None:
        self._client = client
        self._table_id = table_id
        self._console = console
        self._drawer = Drawer(console, face)

    def play(self) -> bool:
        """True if the match came to its end, and False if the person left before."""
        self._console.print("Type `help` at your turn for what else you can do.", style="dim")
        answered = 0
        try:
            with closing(self._client.watch(self._table_id)) as updates:
                for update in updates:
                    view = update.view
                    if update.HasField("view") and not view.HasField("seat") and not self._is_coming(view):
                        self._console.print("You no longer have a seat at this table.")
                        break
                    if update.cursor_lost:
                        self._console.print(
                            "The server lost the last moves, so play goes on from here.", style="red"
                        )
                        answered = 0
                    self._drawer.names = (
                        seat_names(view.table) or self._drawer.names or seat_names(self._look().table)
                    )
                    for event in update.events:
                        if event.notable:
                            self._drawer.tell(event)
                    if view.status == TABLE_STATUS_WAITING:
                        missing = sum(
                            not seat.bot and not seat.HasField("player") for seat in view.table.seats
                        )
                        self._console.print(f"Waiting for {missing} more…", style="dim")
                    if view.choices and view.turn > answered:
                        answered = view.turn if self._take_turn(view) else self._last_turn_played()
        except (EOFError, KeyboardInterrupt):
            self._console.print("\nYou have left the table.")
            return False
        return True

    def _is_coming(self, view: View) -> bool:
        """Whether the person is a substitute who takes a seat from the next deal."""
        coming = [seat.next_player.id for seat in view.table.seats if seat.HasField("next_player")]
        return bool(coming) and self._client.get_self().id in coming

    def _look(self) -> View:
        return self._client.get_view(self._table_id)

    def _last_turn_played(self) -> int:
        try:
            view = self._look()
        except CardhallError:  # a substitute has the seat, at a table that is closed to others
            return sys.maxsize
        if view.HasField("seat") and view.table.seats[view.seat].away and view.HasField("to_act"):
            self._client.join(self._table_id)
            self._console.print("A bot has played for you. You have your seat back.", style="dim")
        return view.turn - bool(view.choices)

    def _take_turn(self, view: View) -> bool:
        """False if the table went on meanwhile, so that the updates that wait may be stale too."""
        self._drawer.table(view)
        self._drawer.choices(view)
        while True:
            typed = input("> ").strip()
            try:
                if typed.lower() == "resign":
                    self._client.resign(self._table_id)
                elif self._obey(typed.lower(), view):
                    continue
                else:
                    self._client.play_move(
                        self._table_id, view.turn, complete(typed, view.choices, self._drawer.face)
                    )
                return True
            except (Unclear, UnicodeError) as unclear:
                self._console.print(plain(str(unclear), "red"))
            except CardhallError as refusal:
                if refusal.code in ("UNAVAILABLE", "UNAUTHENTICATED") or refusal.reason == "BANNED":
                    raise
                self._console.print(plain(refusal.message, "red"))
                if refusal.code == "ABORTED" or refusal.reason in _OVERTAKEN:
                    return False

    def _obey(self, command: str, view: View) -> bool:
        """Carry out what is no move, if that is what was typed."""
        if command in ("quit", "exit"):
            raise EOFError
        if command in ("help", "?"):
            self._console.print(HELP)
        elif command == "hint":
            for hint in self._client.get_hints(self._table_id):
                self._console.print(
                    plain(f"  {hint.move}" + (f"  {hint.estimate:+.1f}" if hint.HasField("estimate") else ""))
                )
        elif command == "sheet":
            for row in self._client.get_sheet(self._table_id):
                self._console.print(f"deal {row.standing.deals}", self._drawer.account(row), sep="\n")
            self._console.print("No deal is finished yet." if not view.standing.deals else "", style="dim")
        elif command == "rules":
            show_markdown(self._console, self._client.get_rulebook(view.table.game).markdown)
        elif command == "table":
            self._drawer.table(view)
            self._drawer.choices(view)
        else:
            return False
        return True
