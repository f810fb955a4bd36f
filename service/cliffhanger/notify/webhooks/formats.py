"""What each kind of hook is sent."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus
from typing import Any, ClassVar, Protocol

import httpx

from cliffhanger.campaigns.rules.news import is_news
from cliffhanger.core.discord_text import clip, escape

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Source:
    """The campaign that a message comes from."""

    id: str
    name: str


class Format(Protocol):
    gone: ClassVar[frozenset[int]]
    """The statuses with which a receiver says to stop."""

    def target(self, url: httpx.URL) -> httpx.URL: ...

    def wants(self, entry: Json) -> bool: ...

    def entry(self, source: Source, entry: Json) -> Json: ...

    def ping(self, source: Source, at: datetime) -> Json: ...


class Standard:
    gone: ClassVar[frozenset[int]] = frozenset({HTTPStatus.GONE})

    def target(self, url: httpx.URL) -> httpx.URL:
        return url

    def wants(self, entry: Json) -> bool:
        return True

    def entry(self, source: Source, entry: Json) -> Json:
        return {"type": entry["kind"], "timestamp": entry["at"], "data": entry}

    def ping(self, source: Source, at: datetime) -> Json:
        return {"type": "webhook.ping", "timestamp": f"{at:%Y-%m-%dT%H:%M:%SZ}", "data": {"campaign_id": source.id}}


class Discord:
    gone: ClassVar[frozenset[int]] = frozenset({HTTPStatus.GONE, HTTPStatus.NOT_FOUND})

    _MOST_CONTENT = 2000
    _MOST_NAME = 200
    _SUPPRESS_EMBEDS = 1 << 2

    def target(self, url: httpx.URL) -> httpx.URL:
        """Without `wait`, Discord answers before it has saved the message, and a lost one is no error."""
        return url.copy_set_param("wait", "true")

    def wants(self, entry: Json) -> bool:
        return is_news(entry)

    def entry(self, source: Source, entry: Json) -> Json:
        """The hash puts the chain's end where the server cannot rewrite it."""
        return self._message(source, escape(entry["summary"]), f"entry {entry['seq']} · `{entry['hash']}`")

    def ping(self, source: Source, at: datetime) -> Json:
        return self._message(source, "Cliffhanger will post this campaign's news here.", "a test")

    def _message(self, source: Source, news: str, detail: str) -> Json:
        small_print = f"\n-# {clip(escape(source.name), self._MOST_NAME)} · {detail}"
        # Twice, because every character of the small print may count as two.
        content = clip(news, self._MOST_CONTENT - 2 * len(small_print)) + small_print
        return {"content": content, "allowed_mentions": {"parse": []}, "flags": self._SUPPRESS_EMBEDS}


FORMATS: Mapping[str, Format] = {"standard": Standard(), "discord": Discord()}
