"""The router that every page is declared on."""

from fastapi import APIRouter


def page_router(prefix: str = "") -> APIRouter:
    """Return a router for pages, which are left out of the OpenAPI document."""
    return APIRouter(prefix=prefix, include_in_schema=False)
