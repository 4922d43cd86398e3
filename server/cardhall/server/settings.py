"""A node's settings. Each is a flag of `cardhall serve`, and an environment variable."""

import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, IPvAnyNetwork, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

Port = Annotated[int, Field(ge=0, le=65535)]
Seconds = Annotated[float, Field(gt=0, le=10 * 365 * 86400)]
Count = Annotated[int, Field(ge=1)]
DAY = 86400.0


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CARDHALL_", env_ignore_empty=True, frozen=True)

    store: str = Field("sqlite:///cardhall.sqlite", description="sqlite:///PATH, or a Redis URL.", repr=False)
    host: str = Field("127.0.0.1", description="The address to listen on.")
    grpc_port: Port = Field(50051, description="The port for gRPC; 0 takes any free one.")
    http_port: Port = Field(8080, description="The port for Connect JSON, gRPC-Web and /readyz.")
    metrics_port: Port = Field(9464, description="The port for /metrics.")
    workers: Count = Field(
        1, le=256, description="Nodes to run on these ports, with Redis. Each takes the next metrics port."
    )
    host_key: str = Field("", description="The host's secret. Without one, nobody is the host.", repr=False)
    no_rate_limits: bool = Field(False, description="Let callers call as often as they like.")
    no_web: bool = Field(False, description="Do not serve the browser table on the HTTP port.")
    tls_cert: Path | None = Field(None, description="A PEM certificate chain, for TLS on gRPC and HTTP.")
    tls_key: Path | None = Field(None, description="Its PEM private key.")
    cors_origins: Annotated[list[str], NoDecode] = Field(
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
    retention: Seconds = Field(30 * DAY, description="Seconds for which a finished table is kept.")
    stall_timeout: Seconds = Field(30, description="Seconds until a stream whose reader stalls is dropped.")
    heartbeat: Seconds = Field(20, description="Seconds between heartbeats on a quiet stream.")
    bot_workers: Count = Field(
        max(1, (os.cpu_count() or 1) - 1), le=256, description="Processes in which bots think."
    )
    cache_events: Count = Field(300_000, description="How many events the cache of tables may hold.")
    drain_delay: float = Field(
        0, ge=0, description="Seconds to go on serving, though not ready, after SIGTERM."
    )
    shutdown_grace: Seconds = Field(10, description="Seconds after that for calls under way to finish.")
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="The least level to log."
    )

    @field_validator("cors_origins", "trusted_proxies", mode="before")
    @classmethod
    def _split_at_commas(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("cors_origins")
    @classmethod
    def _as_browsers_send_them(cls, origins: list[str]) -> list[str]:
        return [origin.lower().rstrip("/") for origin in origins]

    @field_validator("log_level", mode="before")
    @classmethod
    def _lower_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator("host_key", "store", "host")
    @classmethod
    def _without_line_end(cls, value: str) -> str:
        return value.strip()

    @model_validator(mode="after")
    def _tls_needs_both(self) -> "Settings":
        if (self.tls_cert is None) != (self.tls_key is None):
            raise ValueError("--tls-cert and --tls-key go together")
        return self
