"""The addresses at which phones can find this server, and the test of whether they do."""

import ipaddress
import secrets

import ifaddr
from django.conf import settings
from django.core import signing
from django.core.cache import cache
from django.http import HttpRequest
from django.http.request import split_domain_port

from tournament.models import Event

_TEST_SECONDS = 24 * 3600
_IPHONE_HOTSPOT = ipaddress.IPv4Network("172.20.10.0/28")
# Docker and virtual machines mostly take their networks from here.
_VIRTUAL_MACHINES = ipaddress.IPv4Network("172.16.0.0/12")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, read from its interfaces, the likeliest wifi first."""
    addresses = [
        ipaddress.IPv4Address(address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if address.is_IPv4
    ]
    usable = [each for each in addresses if not (each.is_loopback or each.is_link_local)]
    return [str(each) for each in sorted(usable, key=_unlikeliness)]


def _unlikeliness(address: ipaddress.IPv4Address) -> tuple[bool, bool]:
    return address not in _IPHONE_HOTSPOT, address in _VIRTUAL_MACHINES


def own_origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def phone_origins(request: HttpRequest) -> list[str]:
    """Empty if only this machine can open the server."""
    host, port = split_domain_port(request.get_host())
    origins = [] if host in settings.OWN_NAMES else [own_origin(request)]
    if settings.ON_LAN:
        origins += [f"http://{address}:{port or 80}" for address in lan_addresses()]
    return list(dict.fromkeys(origins))


def printable_origins(request: HttpRequest) -> list[str]:
    return phone_origins(request) or [own_origin(request)]


def likeliest_origin(event: Event, request: HttpRequest) -> str:
    """A laptop can be on several networks. The organiser chose the wifi's for the slips."""
    printed = _printed_origins(event)
    return max(printable_origins(request), key=printed.__contains__)


def stale_addresses(event: Event, request: HttpRequest) -> list[str]:
    """Those on printed slips at which the server is no longer found."""
    return sorted(_printed_origins(event) - set(printable_origins(request)))


def _printed_origins(event: Event) -> set[str]:
    return set(event.slips.usable().exclude(printed_for="").values_list("printed_for", flat=True))


def new_reach_token() -> str:
    return signing.Signer(salt="reach", sep=".").sign(secrets.token_hex(4))


def is_reach_token(token: str) -> bool:
    try:
        return bool(signing.Signer(salt="reach", sep=".").unsign(token))
    except signing.BadSignature:
        return False


def note_reached(token: str) -> None:
    """A phone has opened the test's address."""
    cache.set(f"reach:{token}", True, _TEST_SECONDS)


def was_reached(token: str) -> bool:
    return bool(cache.get(f"reach:{token}"))
