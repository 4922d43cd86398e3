"""A node's settings. Each is a flag of `cardhall serve`, and an environment variable."""

import base64
import os
import sys
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    Field,
    HttpUrl,
    IPvAnyNetwork,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

Port = Annotated[int, Field(ge=0, le=65535)]
Seconds = Annotated[float, Field(gt=0, le=10 * 365 * 86400)]
Count = Annotated[int, Field(ge=1)]
Texts = Annotated[list[str], NoDecode]
ChatMode = Literal["off", "phrases", "open"]
NoticeKind = Literal[
    "invited", "match_found", "started", "turn_due", "finished", "declined", "tournament_finished"
]
JwtAlgorithm = Literal[
    "", "HS256", "HS384", "HS512", "RS256", "RS384", "RS512", "PS256", "ES256", "ES384", "EdDSA"
]
DAY = 86400.0
FOREVER = 100 * 365 * DAY  # as a time, it still fits the stores
MIN_LISTED_HOST_KEY_LENGTH = 12
MIN_JWT_SECRET_BYTES = 32
MIN_WEBHOOK_SECRET_BYTES = 24
MAX_WEBHOOKS = 10


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CARDHALL_", env_ignore_empty=True, frozen=True)

    store: str = Field("sqlite:///cardhall.sqlite", description="sqlite:///PATH, or a Redis URL.", repr=False)
    wait_for_replicas: int = Field(
        0, ge=0, le=16, description="Replicas of Redis that must hold a write before anybody is told of it."
    )
    archive: str = Field(
        "",
        description="postgresql://…, sqlite:///PATH or off. By default a file beside a SQLite store.",
        repr=False,
    )
    archive_after: float = Field(
        3600, ge=0, le=3650 * DAY, description="Seconds until a finished table is only in the archive."
    )
    host: str = Field("127.0.0.1", description="The address to listen on.")
    grpc_port: Port = Field(50051, description="The port for gRPC; 0 takes any free one.")
    http_port: Port = Field(8080, description="The port for Connect JSON, gRPC-Web and /readyz.")
    metrics_port: Port = Field(9464, description="The port for /metrics.")
    workers: Count = Field(
        1, le=256, description="Nodes to run on these ports, with Redis. Each takes the next metrics port."
    )
    host_key: str = Field(
        "",
        description="The host's secret; NEW,OLD while it rotates. Without one, nobody is the host.",
        repr=False,
    )
    no_rate_limits: bool = Field(
        False, description="Let callers call as often, and use as much time, as they like."
    )
    no_web: bool = Field(False, description="Do not serve the browser table.")
    web_url: str = Field("", description="The browser table's public URL, for links; needed behind a proxy.")
    no_guests: bool = Field(False, description="Take only the host's own users.")
    no_console: bool = Field(False, description="Do not serve the host's console at /admin.")
    games: Texts = Field([], description="The games on offer, with commas between; by default all.")
    no_player_tables: bool = Field(False, description="Let only the host and quick match make tables.")
    no_player_tournaments: bool = Field(False, description="Let only the host make tournaments.")
    no_renaming: bool = Field(False, description="Let only the host choose players' names.")
    hook: str | Callable[[Any], object] | None = Field(
        None, description="FILE.py:FUNCTION or MODULE:FUNCTION, which may refuse or change players' requests."
    )
    hook_timeout: Seconds = Field(2, le=60, description="Seconds within which the hook must answer.")
    report_retention: Seconds = Field(
        90 * DAY, description="Seconds for which a report and its evidence are kept, or forever."
    )
    audit_retention: Seconds = Field(
        365 * DAY, description="Seconds for which the audit trail keeps an entry, or forever."
    )
    token_lifetime: Seconds = Field(
        90 * DAY, description="Seconds until a token that is not renewed expires."
    )
    jwt_secret: Texts = Field(
        [], description="The secret of the host's JWTs; several, with commas, while it rotates.", repr=False
    )
    jwt_jwks_url: str = Field("", description="Or the URL of their public keys.")
    jwt_issuer: str = Field("", description="The `iss` that they must have.")
    jwt_audience: str = Field("", description="The `aud` that they must have.")
    jwt_audience_claim: str = Field(
        "aud", description="The claim to read in place of `aud`, such as client_id or azp."
    )
    jwt_algorithm: JwtAlgorithm = Field(
        "", description="Their one algorithm; by default HS256 for a secret, and RS256 for a URL."
    )
    webhook_urls: Texts = Field([], description="Where the feed is posted, with commas between.", repr=False)
    webhook_secrets: Texts = Field(
        [], description="whsec_ and Base64, to sign it with; several while it rotates.", repr=False
    )
    webhook_kinds: Annotated[list[NoticeKind], NoDecode] = Field(
        [], description="Which notices are posted, with commas between; by default all."
    )
    webhook_timeout: Seconds = Field(15, le=60, description="Seconds within which a receiver must answer.")
    feed_retention: Seconds = Field(3 * DAY, description="Seconds for which the feed keeps a notice.")
    turn_notice_delay: Seconds = Field(
        30, description="Seconds that a turn waits before the feed tells of it."
    )
    ticket_timeout: Seconds = Field(600, description="Seconds until quick match gives a ticket up.")
    chat: ChatMode = Field("open", description="The most that a table allows: open, phrases or off.")
    tls_cert: Path | None = Field(None, description="A PEM certificate chain, for TLS on gRPC and HTTP.")
    tls_key: Path | None = Field(None, description="Its PEM private key.")
    cors_origins: Texts = Field(
        [], description="The origins whose pages may call the HTTP port, with commas between."
    )
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode] = Field(
        [], description="The addresses or networks whose X-Forwarded-For is believed, with commas between."
    )
    max_tables_per_player: Count = Field(2_000, description="Live tables that one player created or sits at.")
    max_streams_per_player: Count = Field(2_000, description="One player's open streams on this node.")
    max_watchers_per_table: Count = Field(10_000, description="One table's spectators on this node.")
    waiting_timeout: Seconds = Field(DAY, description="Seconds until a table that does not fill is closed.")
    idle_timeout: Seconds = Field(7 * DAY, description="Seconds until an untimed turn closes its table.")
    retention: Seconds = Field(
        30 * DAY, description="Seconds for which a finished table is kept, or forever."
    )
    stall_timeout: Seconds = Field(30, description="Seconds until a stream whose reader stalls is dropped.")
    heartbeat: Seconds = Field(20, description="Seconds between heartbeats on a quiet stream.")
    bot_workers: Count = Field(
        max(1, (os.cpu_count() or 1) - 1), le=256, description="Processes in which bots think."
    )
    cache_events: Count = Field(600_000, description="How many events of tables the node keeps in memory.")
    drain_delay: float = Field(
        0, ge=0, description="Seconds to go on serving, though not ready, after SIGTERM."
    )
    shutdown_grace: Seconds = Field(10, description="Seconds after that for calls under way to finish.")
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="The least level to log."
    )

    @field_validator(
        "cors_origins", "trusted_proxies", "jwt_secret", "webhook_urls", "webhook_secrets", mode="before"
    )
    @classmethod
    def _split_at_commas(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("games", mode="before")
    @classmethod
    def _as_names(cls, value: object) -> object:
        """A game's name may have spaces."""
        return (
            [name.strip() for name in value.split(",") if name.strip()] if isinstance(value, str) else value
        )

    @field_validator("retention", "report_retention", "audit_retention", mode="wrap")
    @classmethod
    def _or_forever(cls, value: object, as_seconds: ValidatorFunctionWrapHandler) -> object:
        return FOREVER if "".join(str(value).lower().split()) == "forever" else as_seconds(value)

    @field_validator("web_url")
    @classmethod
    def _as_a_folder(cls, url: str) -> str:
        """The page names its files relative to it, and its routes follow the #."""
        page = url.strip().partition("#")[0].partition("?")[0]
        return page and _checked_url(page).rstrip("/") + "/"

    @field_validator("cors_origins")
    @classmethod
    def _as_browsers_send_them(cls, origins: list[str]) -> list[str]:
        return [origin.lower().rstrip("/") for origin in origins]

    @field_validator("webhook_kinds", mode="before")
    @classmethod
    def _as_kinds(cls, value: object) -> object:
        return value.lower().replace("-", "_").replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("jwt_algorithm", mode="before")
    @classmethod
    def _as_jwts_spell_it(cls, value: object) -> object:
        return value.strip().upper().replace("EDDSA", "EdDSA") if isinstance(value, str) else value

    @field_validator("webhook_urls")
    @classmethod
    def _are_urls(cls, urls: list[str]) -> list[str]:
        if len(urls) > MAX_WEBHOOKS:
            raise ValueError(f"there can be at most {MAX_WEBHOOKS}")
        return list(dict.fromkeys(map(_checked_url, urls)))

    @field_validator("jwt_jwks_url")
    @classmethod
    def _is_url(cls, url: str) -> str:
        return url.strip() and _checked_url(url.strip())

    @field_validator("webhook_secrets")
    @classmethod
    def _are_webhook_secrets(cls, secrets: list[str]) -> list[str]:
        if any(len(webhook_key(secret)) < MIN_WEBHOOK_SECRET_BYTES for secret in secrets):
            raise ValueError(
                f"a secret is whsec_ and at least {MIN_WEBHOOK_SECRET_BYTES} random bytes in Base64, "
                "as from: echo whsec_$(openssl rand -base64 32)"
            )
        return secrets

    @field_validator("log_level", "chat", mode="before")
    @classmethod
    def _lower_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator("host_key", "store", "host", "jwt_issuer", "jwt_audience", "jwt_audience_claim")
    @classmethod
    def _without_line_end(cls, value: str) -> str:
        return value.strip()

    @property
    def own_bot_workers(self) -> int:
        """By default, the workers on one machine share its cores out."""
        given = "bot_workers" in self.model_fields_set
        return self.bot_workers if given else max(1, self.bot_workers // self.workers)

    @property
    def has_console(self) -> bool:
        return bool(self.host_key) and not self.no_console

    @cached_property
    def archive_url(self) -> str:
        """Empty if there is no archive."""
        return archive_url(self.store, self.archive)

    @property
    def stay_ms(self) -> int:
        """How long a finished table stays in the store."""
        return int(1000 * (min(self.archive_after, self.retention) if self.archive_url else self.retention))

    @property
    def late_job_ms(self) -> int:
        """How long the store keeps what a late job may look for, even if its table leaves at once."""
        return max(self.stay_ms, int(1000 * min(30, self.retention)))

    @model_validator(mode="after")
    def _archive_is_a_url(self) -> "Settings":
        archive_url(self.store, self.archive)
        return self

    @model_validator(mode="after")
    def _workers_can_share(self) -> "Settings":
        if self.workers > 1 and self.store.startswith("sqlite:"):
            raise ValueError("--workers needs Redis as the --store, since a SQLite file serves only one node")
        if self.workers > 1 and sys.platform != "linux":
            raise ValueError("--workers needs Linux; elsewhere, run several nodes behind a proxy")
        if self.metrics_port + self.workers - 1 > 65535:
            raise ValueError("each worker takes a port from --metrics-port upwards, so choose a lower one")
        return self

    @model_validator(mode="after")
    def _only_redis_has_replicas(self) -> "Settings":
        if self.wait_for_replicas and self.store.startswith("sqlite:"):
            raise ValueError("--wait-for-replicas needs Redis as the --store, since a SQLite file has none")
        return self

    @model_validator(mode="after")
    def _tls_needs_both(self) -> "Settings":
        if (self.tls_cert is None) != (self.tls_key is None):
            raise ValueError("--tls-cert and --tls-key go together")
        return self

    @model_validator(mode="after")
    def _webhooks_are_signed(self) -> "Settings":
        if self.webhook_urls and not self.webhook_secrets:
            raise ValueError("--webhook-urls needs --webhook-secrets")
        return self

    @model_validator(mode="after")
    def _jwts_are_pinned_down(self) -> "Settings":
        sources = [source for source in (self.jwt_secret, self.jwt_jwks_url) if source]
        claim = self.jwt_audience_claim
        if not (sources or self.jwt_issuer or self.jwt_audience or self.jwt_algorithm or claim != "aud"):
            return self
        if not claim:
            raise ValueError("--jwt-audience-claim is the name of a claim, such as aud, client_id or azp")
        if len(sources) != 1 or not self.jwt_issuer or not self.jwt_audience:
            raise ValueError(
                "JWTs need --jwt-issuer, --jwt-audience, and either --jwt-secret or --jwt-jwks-url"
            )
        if self.jwt_algorithm and self.jwt_algorithm.startswith("HS") != bool(self.jwt_secret):
            raise ValueError("the HS algorithms go with --jwt-secret, and the others with --jwt-jwks-url")
        if any(len(secret.encode()) < MIN_JWT_SECRET_BYTES for secret in self.jwt_secret):
            raise ValueError(
                f"a --jwt-secret has at least {MIN_JWT_SECRET_BYTES} bytes, and no comma or space"
            )
        return self


def archive_url(store: str, archive: str) -> str:
    """What --archive means beside this --store; empty for none. Raises ValueError, which quotes no URL."""
    file = Path(store.removeprefix("sqlite:///")) if store.startswith("sqlite:///") else Path()
    scheme, _, rest = archive.strip().partition("://")
    scheme = scheme.lower()
    if not scheme and not rest:
        return f"sqlite:///{file.with_stem(f'{file.stem}-archive')}" if file.name else ""
    if scheme == "off" and not rest:
        return ""
    if scheme in ("postgresql", "postgres") and "://" in archive:
        return f"postgresql://{rest}"
    if scheme != "sqlite" or not rest.startswith("/") or rest in ("/", "/:memory:"):
        raise ValueError("--archive takes postgresql://USER:PASSWORD@HOST/DATABASE, sqlite:///PATH or off")
    if Path(rest[1:]).resolve() == file.resolve():
        raise ValueError("--archive needs a file of its own, and not the store's")
    return f"sqlite://{rest}"


def host_keys(setting: str) -> set[str]:
    """A key may hold commas, so the whole setting is one, and so is an old key after the first comma.

    A short piece of such a key would be easy to guess, and does not count.
    """
    pieces = map(str.strip, [*setting.split(","), setting.partition(",")[2]])
    return {setting, *(piece for piece in pieces if len(piece) >= MIN_LISTED_HOST_KEY_LENGTH)} - {""}


def host_key_warnings(setting: str) -> list[str]:
    if {piece.strip() for piece in setting.split(",")} <= host_keys(setting) | {""}:
        return []
    return [
        f"--host-key has a comma, and a piece of under {MIN_LISTED_HOST_KEY_LENGTH} characters, "
        "which is no key by itself. The whole setting is a key, and so is each longer piece."
    ]


def least_chat(one: ChatMode, other: ChatMode) -> ChatMode:
    return min(one, other, key=get_args(ChatMode).index)


def webhook_key(secret: str) -> bytes:
    """The bytes in a secret; none if it is not Base64."""
    try:
        return base64.b64decode(secret.removeprefix("whsec_").rstrip("=") + "==")
    except ValueError:
        return b""


def _checked_url(url: str) -> str:
    try:
        return str(HttpUrl(url))
    except ValueError:
        raise ValueError("this takes http:// or https:// URLs") from None
