"""Tracing every point: the audit and its journal, statements and ledgers, and undoing an entry."""

from cliffhanger.web.pages.audit import journal, statements, undo
from cliffhanger.web.visitor import page_router

router = page_router()
router.include(journal.router, statements.router, undo.router)
