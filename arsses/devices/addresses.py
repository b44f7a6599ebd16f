"""Telling camera numbers and stream addresses from file names."""

import re

STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps")


def camera_number(text: str) -> int | None:
    found = re.fullmatch(r"(?:/dev/video)?([0-9]{1,2})", text)
    return int(found[1]) if found else None


def scheme_of(text: str) -> str | None:
    found = re.match(r"([A-Za-z][A-Za-z0-9+.-]+)://", text)
    return found[1].lower() if found else None


def is_live(text: str) -> bool:
    return camera_number(text) is not None or scheme_of(text) is not None


def lacks_scheme(text: str) -> bool:
    """Whether this looks like an address typed without its http://."""
    return bool(re.match(r"[^/\\:]{2,}:.*@|[0-9]+(\.[0-9]+){3}([:/]|$)|[\w.-]{2,}:[0-9]+(/|$)", text))


def public_name(address: str) -> str:
    """Only the host and port: cameras take passwords before the host, in the path and in the query."""
    # A password may hold any character, so all before the last @ is passed over, unless that @ is in a query's value.
    rest = re.split(r"[?&][\w.-]+=(?![^@]*@[\w.:\[\]-]+/)", address.partition("://")[2])[0]
    return re.split(r"[^\w.:\[\]-]", rest.rpartition("@")[2])[0]
