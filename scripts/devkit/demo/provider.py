"""Which model answers in the demo and in `bench eval`, and the one place where a key is read."""

import argparse
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from .. import embedded
from ..cache import cache
from ..console import DevkitError, say
from ..process import LOOPBACK, free_port

OWN_KEY = "AI_GATE_API_KEY"
KEY_NAME = "DEMO"
NETWORK = ("http_proxy", "https_proxy", "no_proxy", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")


class Vendor(NamedTuple):
    title: str
    kind: str
    url: str = ""
    key_variable: str = ""


VENDORS = {
    "openai": Vendor("OpenAI", "openai_chat", "https://api.openai.com/v1", "OPENAI_API_KEY"),
    "anthropic": Vendor("Anthropic", "anthropic", "https://api.anthropic.com", "ANTHROPIC_API_KEY"),
    "compatible": Vendor("OpenAI-compatible server", "openai_chat"),
}


@dataclass(frozen=True)
class Choice:
    description: str
    # Of the ai.provider record; None for no provider.
    values: dict[str, Any] | None = None
    # Added to Odoo's.
    environment: dict[str, str] = field(default_factory=dict, repr=False)


NO_MODEL = Choice("none. As admin, add one in AI > Configuration > Providers.")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("model", "By default a small, slow open model runs on this machine.")
    group.add_argument(
        "--provider",
        choices=list(VENDORS),
        help=f"use this instead, with the key in {OWN_KEY}, else OPENAI_API_KEY or ANTHROPIC_API_KEY",
    )
    group.add_argument("--model", metavar="NAME", help="the provider's name for the model")
    group.add_argument("--base-url", metavar="URL", help=f"the provider's address; only {OWN_KEY} is sent there")


def named(arguments: argparse.Namespace) -> Choice | None:
    """The provider that the command line names."""
    if arguments.provider:
        return hosted(arguments.provider, arguments.model, arguments.base_url, os.environ)
    if arguments.model or arguments.base_url:
        raise DevkitError("--model and --base-url need --provider.")
    return None


@contextmanager
def or_embedded(choice: Choice | None) -> Iterator[Choice]:
    if choice:
        yield choice
        return
    port = free_port()
    with embedded.serve(cache(), port, say) as served:
        yield Choice(served.notice, embedded_values(port, served.notice, served))


def embedded_values(port: int, notice: str, served: embedded.Served | None = None) -> dict[str, Any]:
    """Those of the embedded model's provider. Without `served`, nothing answers at its port yet."""
    values = {"name": "Embedded model", "kind": "openai_chat", "base_url": f"http://{LOOPBACK}:{port}/v1"}
    model = {"model": served.model, **served.provider_values} if served else {"model": "not ready"}
    return {**values, **model, "notice": notice}


def hosted(name: str, model: str | None, base_url: str | None, environment: Mapping[str, str]) -> Choice:
    """The key goes to Odoo by its environment, so that it is never stored."""
    vendor = VENDORS[name]
    url = base_url or vendor.url
    if not model:
        raise DevkitError("--provider needs --model, with the model's name as the provider spells it.")
    if not url:
        raise DevkitError(f"--provider {name} needs --base-url, such as http://127.0.0.1:11434/v1 for Ollama.")
    _check_address(url)
    # A vendor's key is for that vendor: it never follows --base-url elsewhere.
    variables = [OWN_KEY] if base_url else [OWN_KEY, vendor.key_variable]
    source = next((variable for variable in variables if environment.get(variable, "").strip()), None)
    if not source and not base_url:
        raise DevkitError(f"--provider {name} needs a key in {vendor.key_variable} or {OWN_KEY}.")
    values = {"name": vendor.title, "kind": vendor.kind, "model": model}
    passed = {variable: environment[variable] for variable in NETWORK if variable in environment}
    if not source:
        return Choice(f"{model} at {url}, with no key ({OWN_KEY} is not set).", {**values, "base_url": url}, passed)
    passed |= {f"AI_GATE_KEY_{KEY_NAME}": environment[source], f"AI_GATE_URL_{KEY_NAME}": url}
    return Choice(f"{model} at {url}, with the key in {source}.", {**values, "key_name": KEY_NAME}, passed)


def _check_address(url: str) -> None:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        sound = False
    if not sound:
        raise DevkitError("--base-url must start with http:// or https://, name a host, and hold no password.")
