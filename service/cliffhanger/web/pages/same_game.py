"""Asking before a game is planned that may exist already, for every game that has episodes."""

from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from typing import Protocol

from fastapi import Request, Response

from cliffhanger.client import Refused
from cliffhanger.core.days import today
from cliffhanger.core.faults import Advice
from cliffhanger.core.words import listed
from cliffhanger.web import cookies
from cliffhanger.web.forms import Body, Form, fingerprint
from cliffhanger.web.game import AnyEpisode
from cliffhanger.web.pages.chapters import by_date
from cliffhanger.web.questions import require_answers, was_sent_before


class _Planned(Protocol):
    @property
    def warnings(self) -> Sequence[Advice]: ...

    @property
    def possible_duplicate_ids(self) -> Sequence[str]: ...


class _Plan(Protocol):
    """A method of the client that plans an episode, such as `create_battle`."""

    def __call__(
        self, campaign_id: str, body: Body, /, *, preview: bool, idempotency_key: str | None
    ) -> Awaitable[_Planned]: ...


@dataclass(frozen=True)
class SameGames:
    """The games that a plan may repeat, and the API's warnings of them."""

    games: Sequence[AnyEpisode] = ()
    warnings: Sequence[Advice] = ()

    def require_another(self, form: Form) -> None:
        """Raise `Unanswered`, unless the visitor has seen each of the games and has said that theirs is another."""
        if self.games:
            titles = listed(game.title for game in self.games)
            detail = f"This may be the same game as {titles}, and would then count twice."
            require_answers(form, [Advice("possible-duplicate", f"{detail} Go ahead only if it is another.")])

    def remember_answer(self, request: Request, response: Response, path: str) -> None:
        """Keep the new game's pages, which are at `path`, from asking the same question when its result is entered."""
        cookies.keep_answers(request, response, path, [fingerprint(warning) for warning in self.warnings])


async def find_same_games(
    form: Form, plan: _Plan, campaign_id: str, body: Body, games: Sequence[AnyEpisode]
) -> SameGames:
    """Return those of `games`, which all have the teams of the plan in `body`, that the plan may repeat.

    An undated plan is of a game played now, unless the form's "later" button sent it. It may then be any game that is
    still open, whatever that one's date, or one that was played today.
    """
    now = not (body["played_on"] or form.flag("later"))
    dated = body | {"played_on": today()} if now else body
    try:
        preview = await plan(campaign_id, form.with_waiver(dated), preview=True, idempotency_key=form.key)
    except Refused:
        return SameGames()  # The write itself gives the same refusal.
    if was_sent_before(preview.warnings):
        return SameGames()  # The form has been sent twice, and must not be asked about its own game.
    still_open = ("planned", "pending") if now else ()
    same = by_date(game for game in games if game.id in preview.possible_duplicate_ids or game.status in still_open)
    return SameGames(same, _duplicate_warnings(preview))


def unsettled_duplicate_ids(form: Form, preview: _Planned) -> list[str]:
    """Return the games that a previewed result may repeat, less those that were ruled out when it was planned."""
    pairs = zip(preview.possible_duplicate_ids, _duplicate_warnings(preview), strict=True)
    return [id_ for id_, warning in pairs if fingerprint(warning) not in form.earlier_answers]


def _duplicate_warnings(preview: _Planned) -> list[Advice]:
    return [warning for warning in preview.warnings if warning.code == "possible-duplicate"]
