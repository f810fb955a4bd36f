"""An episode played at the table, on one page: the sheets, a form for each step, the log and the finish."""

from cliffhanger.web.pages.live import finishing, log, playing
from cliffhanger.web.visitor import page_router

router = page_router()
for _part in (playing, log, finishing):
    router.include(_part.router)
