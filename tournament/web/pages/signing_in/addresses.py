"""The network address that a request came from. A whole hall may share one."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    text = request.META.get("REMOTE_ADDR", "")
    if settings.PUBLIC_URL:
        # Our proxy writes the last entry. Any before it are the client's own word.
        text = request.headers.get("X-Forwarded-For", text).rpartition(",")[2].strip()
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return "0.0.0.0"
    if isinstance(address, ipaddress.IPv6Address):
        # One customer is given a whole /64, and could otherwise guess from each address in it.
        return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
    return str(address)
