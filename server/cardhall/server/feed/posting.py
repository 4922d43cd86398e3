"""Sends one webhook, by the Standard Webhooks specification."""

import asyncio
import base64
import hmac
import json
import time
from collections.abc import Sequence

import httpx
from google.protobuf import json_format

from cardhall.server.notices import kind_of
from cardhall.server.settings import webhook_key
from cardhall.v1.notice_pb2 import Notice


class Poster:
    def __init__(self, secrets: Sequence[str], timeout: float) -> None:
        self._keys = [webhook_key(secret) for secret in secrets]
        self._timeout = timeout
        self._client = httpx.AsyncClient(
            follow_redirects=False, trust_env=False, timeout=None, limits=httpx.Limits(max_connections=None)
        )

    async def close(self) -> None:
        await self._client.aclose()

    async def post(self, url: str, notice: Notice) -> str:
        """Why it failed; empty if the receiver took it."""
        data = json_format.MessageToDict(notice)
        body = json.dumps(
            {"type": f"table.{kind_of(notice)}", "timestamp": data["time"], "data": data}
        ).encode()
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
                return "" if reply.is_success else f"the receiver answered with status {reply.status_code}"
        except TimeoutError:
            return f"the receiver did not answer within {self._timeout:g} seconds"
        except httpx.HTTPError as error:  # its text may hold the URL's password
            return f"the receiver could not be reached ({type(error).__name__})"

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
