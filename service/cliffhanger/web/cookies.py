"""The cookies: who is signed in, the shares that they watch, the CSRF secret, and what they were told."""

import hmac
import json
import re
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from datetime import timedelta
from urllib.parse import quote, unquote

from fastapi import Request, Response

from cliffhanger.core.ids import is_id, parent_of

_SESSION, _CSRF, _NOTICES = "cliffhanger", "cliffhanger_csrf", "cliffhanger_notices"
_NEUTRAL = "cliffhanger_neutral_notices"
_WATCHING = "cliffhanger_watching_"
_ANSWERS = "cliffhanger_answers"
_OWN_DICE = "cliffhanger_own_dice"
_DISMISSED = "cliffhanger_dismissed_"
_RETURN_TO = "cliffhanger_return_to"
_TIME_TO_SIGN_IN = 15 * 60
_A_DAY = 24 * 3600
_A_YEAR = 365 * _A_DAY
_TOKEN = re.compile(r"[!-~]{1,500}")
_MOST_NOTICE_BYTES = 3000


def _set(request: Request, response: Response, name: str, value: str, max_age: int, path: str = "/") -> None:
    # Not Secure over plain HTTP, or a laptop in a club hall could sign nobody in.
    secure = request.url.scheme == "https"
    response.set_cookie(name, value, max_age, path=path, httponly=True, samesite="lax", secure=secure)


def is_token(text: str) -> bool:
    """Return whether the text has the shape of a token, and so is safe to send in a header."""
    return _TOKEN.fullmatch(text) is not None


def _token_in(request: Request, cookie: str) -> str | None:
    return token if is_token(token := request.cookies.get(cookie, "")) else None


def token_of(request: Request) -> str | None:
    """Return the share that `watch` stored, on the pages of its campaign, and the browser's own sign-in elsewhere."""
    shares = (_token_in(request, _WATCHING + parent_of(part)) for part in request.url.path.split("/"))
    return next(filter(None, shares), None) or _token_in(request, _SESSION)


def sign_in(request: Request, response: Response, token: str) -> None:
    """Sign the browser in with a token, in place of any other sign-in or share."""
    _stop_watching(request, response)
    _set(request, response, _SESSION, token, _A_YEAR)
    if _RETURN_TO in request.cookies:
        response.delete_cookie(_RETURN_TO)


def watch(request: Request, response: Response, campaign_id: str, share: str) -> None:
    """Let the browser read one more campaign with a share, while it keeps its own sign-in."""
    _set(request, response, _WATCHING + campaign_id, share, _A_YEAR)


def sign_out(request: Request, response: Response) -> None:
    _stop_watching(request, response)
    response.delete_cookie(_SESSION)


def _stop_watching(request: Request, response: Response) -> None:
    for name in request.cookies:
        if name.startswith(_WATCHING) and is_id(name.removeprefix(_WATCHING)):
            response.delete_cookie(name)


def keep_return_address(request: Request, response: Response, address: str) -> None:
    """Store the page of another site that the visitor is signing in for."""
    _set(request, response, _RETURN_TO, quote(address, safe=""), _TIME_TO_SIGN_IN)


def return_address_of(request: Request) -> str:
    """Return the address that `keep_return_address` stored, or an empty string. Signing in forgets it."""
    return unquote(request.cookies.get(_RETURN_TO, ""))


def csrf_token(request: Request) -> str:
    """Return the CSRF token for this browser and sign-in. A page that uses it must also call `keep_csrf_secret`."""
    if not hasattr(request.state, "csrf_secret"):
        request.state.csrf_secret = request.cookies.get(_CSRF) or secrets.token_urlsafe(32)
    return hmac.digest(
        request.state.csrf_secret.encode(), (_token_in(request, _SESSION) or "").encode(), "sha256"
    ).hex()


def keep_csrf_secret(request: Request, response: Response) -> None:
    """Set the cookie that holds the CSRF secret, if this request had to make a new secret."""
    if not request.cookies.get(_CSRF) and hasattr(request.state, "csrf_secret"):
        _set(request, response, _CSRF, request.state.csrf_secret, _A_YEAR)


def keep_answers(request: Request, response: Response, path: str, fingerprints: Sequence[str]) -> None:
    """Store, for a day, the warnings that the pages at or below `path` need not ask about again."""
    if fingerprints:
        _set(request, response, _ANSWERS, ".".join(fingerprints), _A_DAY, path)


def answers_of(request: Request) -> list[str]:
    """Return the fingerprints that `keep_answers` stored for this page."""
    return request.cookies[_ANSWERS].split(".") if _ANSWERS in request.cookies else []


def keep_choice_of_dice(request: Request, response: Response, game_path: str, *, own: bool) -> None:
    """Store, for a day, whether this browser's last roll in a live game was thrown at the table."""
    _set(request, response, _OWN_DICE, "yes" if own else "no", _A_DAY, game_path)


def chose_own_dice(request: Request) -> bool:
    """Return what `keep_choice_of_dice` stored for this page's game."""
    return request.cookies.get(_OWN_DICE) == "yes"


def dismiss_up_to(
    request: Request, response: Response, member_id: str, campaign_id: str, seq: int, lifetime: timedelta
) -> None:
    """Store that a member has dismissed a campaign's corrections up to entry `seq`."""
    newest = max(seq, dismissed_up_to(request, member_id, campaign_id))
    _set(request, response, f"{_DISMISSED}{member_id}_{campaign_id}", str(newest), int(lifetime.total_seconds()))


def dismissed_up_to(request: Request, member_id: str, campaign_id: str) -> int:
    """Return the entry that `dismiss_up_to` stored, or 0."""
    stored = request.cookies.get(f"{_DISMISSED}{member_id}_{campaign_id}", "")
    return int(stored) if re.fullmatch("[0-9]{1,9}", stored) else 0


def leave_notices(request: Request, response: Response, notices: Sequence[str], good_news: bool = True) -> None:
    """Store notices for the next page to show, dropping the last ones if they do not all fit in a cookie."""
    while len(packed := urlsafe_b64encode(json.dumps(list(notices)).encode()).rstrip(b"=")) > _MOST_NOTICE_BYTES:
        notices = notices[:-1]
    if notices:
        _set(request, response, _NOTICES, packed.decode(), max_age=60)
        if not good_news:
            _set(request, response, _NEUTRAL, "yes", max_age=60)


def notices_are_good_news(request: Request) -> bool:
    return _NEUTRAL not in request.cookies


def notices_of(request: Request) -> list[str]:
    """Return the notices that the previous response left, or none if their cookie is missing or damaged."""
    try:
        return [
            str(notice).encode(errors="replace").decode()
            for notice in json.loads(urlsafe_b64decode(request.cookies[_NOTICES] + "=="))
        ]
    except (KeyError, TypeError, ValueError, RecursionError):
        return []


def clear_notices(request: Request, response: Response) -> None:
    for name in request.cookies.keys() & {_NOTICES, _NEUTRAL}:
        response.delete_cookie(name)
