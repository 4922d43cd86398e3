"""What the tests of moderation share."""

from collections import defaultdict

from tests.support.nodes import HOST_KEY
from tests.support.users import Person, new_user


async def user_of(api, name="Ann"):
    """One of the host's users, and their player."""
    user = new_user()
    minted = await api.MintToken(HOST_KEY, userId=user, name=name)
    return user, Person(minted["player"]["id"], minted["token"])


async def every(call, field, token=HOST_KEY, **fields):
    """The items of all a list's pages."""
    items, page = [], {"nextPageToken": ""}
    while "nextPageToken" in page:
        page = await call(token, pageToken=page["nextPageToken"], **fields)
        items += page.get(field, [])
    return items


async def exported(api, token, **fields):
    held = defaultdict(list)
    for item in await every(api.ExportPlayer, "items", token, **fields):
        held[item["kind"]].append(item["data"])
    return dict(held)
