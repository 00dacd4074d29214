"""Which addresses the web tools may reach."""

import ipaddress
import re
import socket
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

import requests

from .errors import OutsideError

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
MAX_URL_LENGTH = 2_000
LOOPBACK = ("localhost", "127.0.0.1", "::1")
#: Not public, though some versions of Python say so. The second is Azure's host agent.
ALSO_PRIVATE = tuple(map(ipaddress.ip_network, ("192.0.0.0/24", "168.63.129.16/32", "64:ff9b:1::/48")))
#: IPv6 addresses whose last four bytes are the IPv4 address that they lead to.
TO_IPV4 = tuple(map(ipaddress.ip_network, ("::ffff:0:0/96", "64:ff9b::/96")))
PUBLIC_IPV6 = ipaddress.ip_network("2000::/3")


def entries(text: str) -> tuple[str, ...]:
    return tuple(filter(None, re.split(r"[\s,;]+", text)))


def normal(url: str) -> str:
    """The URL as it is requested, so that what is judged is what is fetched."""
    url = url.strip().partition("#")[0]
    if not re.match(r"[a-z][a-z0-9+.-]*:(?!\d)", url, re.IGNORECASE):
        url = f"https://{url}"
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.port != 0 and not re.search(r"[@\\\s%]", parts.netloc):
            prepared = str(requests.Request("GET", url).prepare().url)
            if len(prepared) <= MAX_URL_LENGTH and url.isprintable():
                return prepared
    raise OutsideError(
        "invalid_arguments", f"Give an http or https URL of at most {MAX_URL_LENGTH} characters, without a password."
    )


def host_of(url: str) -> str:
    return (urlsplit(url).hostname or "").rstrip(".")


def is_public(address: Address) -> bool:
    if isinstance(address, ipaddress.IPv6Address):
        if any(address in network for network in TO_IPV4):
            return is_public(ipaddress.IPv4Address(address.packed[-4:]))
        if address not in PUBLIC_IPV6 or address.sixtofour or address.teredo:
            return False
    return address.is_global and not address.is_multicast and not any(address in each for each in ALSO_PRIVATE)


def resolve(host: str) -> list[str]:
    return list(dict.fromkeys(str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)))


@dataclass(frozen=True)
class Guard:
    #: Each covers its subdomains. Empty means all.
    domains: tuple[str, ...] = ()
    #: The names, addresses and networks that may be reached although they are not public.
    private: tuple[str, ...] = ()

    def lists(self, url: str) -> bool:
        host = f".{host_of(url)}"
        return not self.domains or any(
            host.endswith(f".{domain}") for domain in filter(None, map(_domain, self.domains))
        )

    def check(self, url: str) -> None:
        """What can be told without asking a name server."""
        if not self.lists(url):
            raise OutsideError(
                "address", f"{host_of(url)} is not among the allowed domains: {', '.join(self.domains)}."
            )

    def addresses(self, url: str) -> list[str]:
        """Those that may be connected to. The connection must use these, since a name can resolve anew."""
        self.check(url)
        host = host_of(url)
        try:
            found = resolve(host)
        except (OSError, ValueError):
            raise OutsideError("unreachable", f"There is no host {host}.") from None
        if not all(is_public(address) or self._names(host, address) for address in map(ipaddress.ip_address, found)):
            raise OutsideError(
                "address",
                f"{host} is a private address. Only ai_gate_private_hosts in the server's configuration file opens it.",
            )
        return found

    def _names(self, host: str, address: Address) -> bool:
        for entry in self.private:
            try:
                if address in ipaddress.ip_network(entry, strict=False):
                    return True
            except ValueError:
                if entry.lower() == host:
                    return True
        return False


def _domain(entry: str) -> str:
    """People also write `*.example.com` and `https://example.com/`. What cannot be read matches nothing."""
    try:
        return host_of(normal(entry.removeprefix("*").removeprefix(".")))
    except OutsideError:
        return ""
