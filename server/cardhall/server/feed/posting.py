"""Sends one webhook, by the Standard Webhooks specification."""

import asyncio
import base64
import hmac
import json
import time
from collections.abc import Sequence
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx
from google.protobuf import json_format

from cardhall.server.feed.notices import kind_of
from cardhall.server.runtime.outgoing import cause_of, http_client, web_trust
from cardhall.server.settings import webhook_key
from cardhall.v1.notice_pb2 import Notice

MAX_PAUSE_SECONDS = 3_600
OVERLOAD_PAUSE_SECONDS = 1
_OVERLOADED = (429, 502, 504)


class Outcome(NamedTuple):
    """What came of one attempt."""

    error: str = ""  # empty if the receiver took it
    gone: bool = False  # it wants no more
    pause: float = 0  # seconds for which it wants nothing


def _outcome_of(reply: httpx.Response) -> Outcome:
    if reply.is_success:
        return Outcome()
    status = reply.status_code
    least = OVERLOAD_PAUSE_SECONDS if status in _OVERLOADED else 0
    pause = min(max(least, _seconds_in(reply.headers.get("retry-after", ""))), MAX_PAUSE_SECONDS)
    return Outcome(f"the receiver answered with status {status}", status == 410, pause)


def _seconds_in(retry_after: str) -> float:
    """The header is a number of seconds, or a date. Anything else counts as none."""
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        date = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return 0
    return date.replace(tzinfo=date.tzinfo or UTC).timestamp() - time.time()


class WebhookSender:
    def __init__(self, secrets: Sequence[str], timeout: float) -> None:
        self._keys = [webhook_key(secret) for secret in secrets]
        self._timeout = timeout
        self._client = http_client(web_trust())

    async def close(self) -> None:
        await self._client.aclose()

    async def post(self, url: str, notice: Notice) -> Outcome:
        data = json_format.MessageToDict(notice)
        kind = "tournament.finished" if notice.HasField("tournament") else f"table.{kind_of(notice)}"
        body = json.dumps({"type": kind, "timestamp": data["time"], "data": data}).encode()
        try:
            async with (
                asyncio.timeout(self._timeout),
                self._client.stream(
                    "POST", url, content=body, headers=self._headers(notice.id, body)
                ) as reply,
            ):
                if reply.status_code == 204 or len(reply.headers.get("content-length", "endless")) <= 4:
                    async for _ in reply.aiter_raw():  # a short reply is read, to use the connection again
                        pass
                return _outcome_of(reply)
        except TimeoutError:
            return Outcome(f"the receiver did not answer within {self._timeout:g} seconds")
        except httpx.HTTPError as error:
            return Outcome(f"the receiver could not be reached ({cause_of(error)})")

    def _headers(self, notice_id: str, body: bytes) -> dict[str, str]:
        now = str(int(time.time()))
        signed = f"{notice_id}.{now}.".encode() + body
        signatures = [base64.b64encode(hmac.digest(key, signed, "sha256")).decode() for key in self._keys]
        return {
            "content-type": "application/json",
            "user-agent": "cardhall",
            "webhook-id": notice_id,
            "webhook-timestamp": now,
            "webhook-signature": " ".join(f"v1,{signature}" for signature in signatures),
        }
