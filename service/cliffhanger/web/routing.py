"""The router that every page is declared on, and the check of an address that a form asks to return to."""

import re

from fastapi import APIRouter

from cliffhanger.api.routing import Router

# A browser would take a second slash, a backslash or a hidden character as the start of another site's address.
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


def page_router(prefix: str = "") -> APIRouter:
    """Return a router for pages, which are left out of the OpenAPI document."""
    return Router(prefix=prefix, include_in_schema=False)


def is_own_path(address: str) -> bool:
    """Return whether an address leads to this site, and so is safe to redirect to."""
    return _OWN_PATH.fullmatch(address) is not None
