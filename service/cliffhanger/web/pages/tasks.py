"""What waits on someone, as a page shows it: a sentence, and the buttons that lead to doing it."""

from typing import NamedTuple

from cliffhanger.schemas.campaigns import Waiting
from cliffhanger.schemas.todo import TodoItem
from cliffhanger.web.game import GamePages, Link


class Task(NamedTuple):
    """Something to do. The last of its `links` is the usual way to do it."""

    detail: str
    links: list[Link]


def task_of(pages: GamePages, item: Waiting | TodoItem) -> Task:
    """Return an item of `/v1/me` or of a to-do list, with the addresses of its game's pages."""
    links = _links_for(pages, item.kind)
    return Task(item.detail, [link.to(id=item.id, team_id=item.team_id) for link in links])


def _links_for(pages: GamePages, kind: str) -> tuple[Link, ...]:
    if kind == "attendance":
        return (Link("Answer", "/rounds/{id}"),)
    if kind == "query":
        return (Link("Read it", "/episodes/{id}/review"),)
    if kind == "dispute":
        return (Link("Settle", pages.episode_path("{id}")),)
    return pages.tasks.get(kind, (Link("Open", f"/{pages.team.many}/{{team_id}}"),))
