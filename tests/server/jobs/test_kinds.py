from cardhall.server.jobs import kinds

RELEASED = """bot changed chat expel expire feed invitations invite match node rate rated seat seating shelf
start ticket tournament trace turn webhooks wrap-up"""


def test_the_jobs_of_the_release_keep_their_names_and_queues():
    assert {kinds.KINDS[name].queue for name in RELEASED.split()} == {"work"}
    assert kinds.TIME_OUT.at(5, "table") == ("clocks", "clock:table", 5)
    assert kinds.RESTORE_LIST.of("ann", "table") == ("work", "seat:ann:table")
