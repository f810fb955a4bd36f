"""Tracing every point: the audit and its journal, statements and ledgers, and undoing an entry."""

from cliffhanger.web.pages.audit import journal, statements, undo
from cliffhanger.web.visitor import page_router

router = page_router()
for _part in (journal, statements, undo):
    router.include(_part.router)
