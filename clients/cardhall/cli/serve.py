"""`cardhall serve`: runs a node."""

import inspect
import signal
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from cardhall.cli.collector import collecting
from cardhall.cli.event_loop import run, until_signalled
from cardhall.cli.terminal import own_command
from cardhall.cli.workers import run_workers
from cardhall.server.node import Node, run_node
from cardhall.server.runtime.errors import StartupError
from cardhall.server.runtime.logs import configure_logging, log
from cardhall.server.settings import Settings


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def serve(**flags: Any) -> None:
    """Run a node. Each flag is also an environment variable: --store is CARDHALL_STORE."""
    try:
        settings = Settings(**{name: value for name, value in flags.items() if value not in (None, False)})
    except ValidationError as invalid:
        faults = [
            (_flag(str(fault["loc"][0])) + ": " if fault["loc"] else "", fault["msg"])
            for fault in invalid.errors()
        ]
        raise StartupError(
            "; ".join(flag + cause.removeprefix("Value error, ") for flag, cause in faults)
        ) from None
    configure_logging(settings.log_level)
    run(_serve_until_signalled(settings))


def _parameter(name: str) -> inspect.Parameter:
    """The flag for a setting. Its value stays text, for the settings to check."""
    field = Settings.model_fields[name]
    is_switch = field.annotation is bool
    default = f"{field.default:.10g}" if isinstance(field.default, float) else str(field.default or "")
    option = typer.Option(_flag(name), help=field.description, show_default=default or False, metavar="")
    annotation = Annotated[bool, option] if is_switch else Annotated[str | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=False if is_switch else None, annotation=annotation
    )


_PARAMETERS = [_parameter(name) for name in Settings.model_fields]
serve.__signature__ = inspect.Signature(_PARAMETERS)  # type: ignore[attr-defined]
serve.__annotations__ = {parameter.name: parameter.annotation for parameter in _PARAMETERS}


async def _serve_until_signalled(settings: Settings) -> None:
    stop = until_signalled(signal.SIGTERM, signal.SIGINT)
    async with run_workers(settings) if settings.workers > 1 else run_node(settings) as node:
        log.info(
            "serving",
            grpc=node.grpc_address,
            http=node.http_url,
            metrics=node.metrics_url,
            store=node.store_location,
        )
        for warning in node.warnings:
            log.warning(warning)
        print(_welcome(node, settings), flush=True)
        with collecting():
            await stop.wait()
        log.info("shutting down")


def _welcome(node: Node, settings: Settings) -> str:
    link = "" if settings.no_web else f"\n\nPlay in your browser: {settings.web_url or node.http_url + '/'}"
    return f"""\
cardhall is serving.
  gRPC      {node.grpc_address}
  HTTP      {node.http_url}
  metrics   {node.metrics_url}
  store     {node.store_location}
  archive   {node.archive_location or "none, so there are no statistics; see --archive"}
  host key  {"set" if settings.host_key else "none, so nobody can make the host's calls; see --host-key"}
  console   {(settings.web_url or node.http_url + "/") + "admin" if settings.has_console else "none"}

Try, in another terminal:
  {own_command()} play scarto --server {node.grpc_address}
  curl -H 'content-type: application/json' -d '{{}}' {node.http_url}/cardhall.v1.GameService/ListGames\
{link}"""
