"""How a call to the store can fail."""


class StoreError(Exception):
    """The message is fit for an operator, and holds no password."""


class Conflict(StoreError):
    """A commit's check failed, and nothing was written."""


class StoreUnavailable(StoreError):
    """The store did not answer. A commit that ends so may or may not have been applied."""


class StoreFull(StoreError):
    """There is no room, and nothing was written. Reads, and commits that only remove, still work."""


class Unconfirmed(StoreUnavailable):
    """The primary has the write, but too few replicas have said so. A failover may keep it or lose it."""


class LeaveToOthers(Exception):
    """This node cannot do the work, though another may. A job that raises this is handed back."""


class Unreadable(LeaveToOthers):
    """A newer release has stored something that this one cannot read."""
