"""X."""

from cliffhanger.web.visitor import page_router

router = page_router()
