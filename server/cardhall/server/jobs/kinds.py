"""Every kind of job. A job's stored name is its kind and its subjects, as in `seat:PLAYER:TABLE`."""

from typing import Any, Generic, TypeVarTuple

from cardhall.server.store import Job

Subjects = TypeVarTuple("Subjects")
CLOCKS, WORK = QUEUES = ("clocks", "work")
KINDS: dict[str, "JobKind[*tuple[Any, ...]]"] = {}


class JobKind(Generic[*Subjects]):
    """With `batched`, a node runs one job of a name at a time, and once more if it was set meanwhile.

    Without `timer`, even the node that set a job leaves it to a sweep, so it always runs under a claim.
    """

    def __init__(
        self, name: str, *subjects: str, queue: str = WORK, batched: bool = False, timer: bool = True
    ) -> None:
        self.name, self.subjects, self.queue = name, subjects, queue
        self.batched, self.timer = batched, timer
        KINDS[name] = self

    def of(self, *subjects: *Subjects) -> tuple[str, str]:
        """The job's queue and name, by which a commit cancels it."""
        return self.queue, ":".join((self.name, *subjects))  # type: ignore[arg-type]  # all are strings

    def at(self, due_ms: int, *subjects: *Subjects) -> Job:
        return Job(*self.of(*subjects), due_ms)


# The names are stored, so none may change.
TIME_OUT = JobKind[str]("clock", "table", queue=CLOCKS)
PLAY_BOT = JobKind[str]("bot", "table")
WRAP_UP = JobKind[str]("wrap-up", "table")
EXPIRE_TABLE = JobKind[str]("expire", "table")

TIDY_LIST = JobKind[str, str]("shelf", "owner", "table")
RESTORE_LIST = JobKind[str, str]("seat", "owner", "table")
FORGET_NODE = JobKind[str]("node", "node", timer=False)

FORGET_CHANGE = JobKind[str]("changed", "change")
EXPEL_PLAYER = JobKind[str]("expel", "player", timer=False)
END_SANCTION = JobKind[str, str]("sanction", "player", "its end")
CHECK_TRACE = JobKind[str, str, str]("trace", "player", "kind", "place")

TELL_OF_START = JobKind[str]("start", "table")
TELL_OF_TURN = JobKind[str]("turn", "table")
ROTATE_FEED = JobKind[str]("feed", "the word segments")
SEND_WEBHOOKS = JobKind[str]("webhooks", "endpoint", batched=True)

INVITE_RESERVED = JobKind[str]("invite", "table")
TELL_OF_DECLINE = JobKind[str, str]("declined", "table", "player")
CLEAR_INVITATIONS = JobKind[str]("invitations", "player")
MATCH_TICKETS = JobKind[str]("match", "pool", batched=True)
EXPIRE_TICKET = JobKind[str, str]("ticket", "game", "player")
MAKE_MATCHED_TABLE = JobKind[str, str]("seating", "game", "table")

EXPIRE_CHAT = JobKind[str]("chat", "table")
RATE_RESULTS = JobKind[str]("rate", "game", batched=True)
EXPIRE_RESULT = JobKind[str, str]("rated", "game", "table")
ADVANCE_TOURNAMENT = JobKind[str]("tournament", "tournament", batched=True)

# Only a store that has had an archive holds these.
ARCHIVE_TABLE = JobKind[str]("archive-table", "table")
QUEUE_FOR_ARCHIVE = JobKind[str, str, str]("archive-note", "nonce", "kind", "subject")
COPY_TO_ARCHIVE = JobKind[str]("archive-copy", "the word queue", batched=True)
FILL_ARCHIVE = JobKind[str]("archive-fill", "the word all", timer=False)
