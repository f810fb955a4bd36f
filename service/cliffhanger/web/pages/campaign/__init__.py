"""The campaign as a story: its front page, each episode, and each character's career."""

from cliffhanger.web.pages.campaign import career, episode, front
from cliffhanger.web.visitor import page_router

router = page_router()
for _part in (front, episode, career):
    router.include(_part.router)
