"""A web service with cardhall inside it. Run: service.py [PORT]

It signs its users in, creates their tables, and learns the results by webhook. It needs `standardwebhooks`.
"""

import asyncio
import base64
import hashlib
import secrets
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import jwt
import uvicorn
from standardwebhooks import Webhook, WebhookVerificationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from cardhall.client import CardhallError, Client
from cardhall.server.embedded import serve

PORT = int(sys.argv[1]) if sys.argv[1:] else 8000
# A real service keeps these five across restarts.
HOST_KEY, JWT_SECRET = secrets.token_hex(32), secrets.token_hex(32)
WEBHOOK_SECRET = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
passwords: dict[str, bytes] = {}
results: dict[str, dict[str, int]] = {}  # by the notice's id, since one may come twice


@asynccontextmanager
async def with_cardhall(app: Starlette) -> AsyncIterator[dict[str, Any]]:
    embedded = serve(
        store="sqlite:///club.sqlite",
        grpc_port=0,
        http_port=0,
        metrics_port=0,
        host_key=HOST_KEY,
        no_guests=True,
        jwt_secret=JWT_SECRET,
        jwt_issuer="club",
        jwt_audience="cardhall",
        webhook_urls=f"http://127.0.0.1:{PORT}/webhook",
        webhook_secrets=WEBHOOK_SECRET,
        webhook_kinds="finished",
    )
    async with embedded as node, Client(node.grpc_address, HOST_KEY) as host:
        yield {"node": node, "host": host}


async def sign_in(request: Request) -> Response:
    """A user's first sign-in sets their password. The answer is what their app needs for cardhall."""
    user, password = request.headers.get("user", ""), request.headers.get("password", "")
    digest = await asyncio.to_thread(hashlib.scrypt, password.encode(), salt=user.encode(), n=2**14, r=8, p=1)
    if not user or not password or not secrets.compare_digest(passwords.setdefault(user, digest), digest):
        raise HTTPException(401)
    now = int(time.time())
    claims = {"iss": "club", "aud": "cardhall", "sub": user, "name": user, "iat": now, "exp": now + 3600}
    node = request.state.node
    return JSONResponse(
        {"jwt": jwt.encode(claims, JWT_SECRET), "grpc": node.grpc_address, "http": node.http_url}
    )


async def create_table(request: Request) -> Response:
    """A table against two bots, whose open seat only the caller may take."""
    host: Client = request.state.host
    try:
        async with host.as_player(request.headers.get("authorization", "").removeprefix("Bearer ")) as user:
            player = await user.get_self()
    except CardhallError as refusal:
        raise HTTPException(401, refusal.message) from None
    table = await host.create_table(
        "libera",
        ["", "greedy", "greedy"],
        options={"max_deals": 1},
        reserved={0: player.id},
        visibility="private",
        labels=["club"],
    )
    return JSONResponse({"table": table.id})


async def webhook(request: Request) -> Response:
    try:
        notice = Webhook(WEBHOOK_SECRET).verify(await request.body(), dict(request.headers))["data"]
    except (WebhookVerificationError, ValueError):
        raise HTTPException(401) from None
    scores = notice["table"]["scores"]
    results[notice["id"]] = {each["userId"]: scores[each["seat"]] for each in notice.get("recipients", [])}
    return Response(status_code=204)


async def list_results(request: Request) -> Response:
    return JSONResponse(list(results.values()))


routes = [
    Route("/sign-in", sign_in, methods=["POST"]),
    Route("/tables", create_table, methods=["POST"]),
    Route("/webhook", webhook, methods=["POST"]),
    Route("/results", list_results),
]

if __name__ == "__main__":  # needed, since the bots' processes import this file again
    uvicorn.run(Starlette(routes=routes, lifespan=with_cardhall), port=PORT)
