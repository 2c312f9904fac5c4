"""QR codes, and the address that they send a phone to."""

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from frame.addresses import is_loopback
from frame.printed_port import remember_port_of


def qr_code(link: str) -> SafeString:
    remember_port_of(link)
    drawn = segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff", svgclass="qr")
    return mark_safe(drawn)


def qr_image(link: str, most_pixels: int) -> tuple[str, int]:
    """A PNG as an address, and its width, which gives each square a whole number of pixels."""
    remember_port_of(link)
    return _as_png(link, most_pixels)


@lru_cache(64)
def _as_png(link: str, most_pixels: int) -> tuple[str, int]:
    code = segno.make_qr(link, error="m")
    squares = int(code.symbol_size()[0])
    scale = max(most_pixels // squares, 1)
    return code.png_data_uri(scale=scale), squares * scale


def is_on_local_network(link: str) -> bool:
    try:
        return ipaddress.ip_address(urlsplit(link).hostname or "").is_private
    except ValueError:
        return False


def site_for_phones(request: HttpRequest, hall_address: str) -> str:
    """This site's address for a phone, which can't use “localhost”. Empty if there is none."""
    site = request.build_absolute_uri("/").rstrip("/")
    if not is_loopback(urlsplit(site).hostname or ""):
        return site
    return f"http://{hall_address}:{request.get_port()}" if hall_address else ""
