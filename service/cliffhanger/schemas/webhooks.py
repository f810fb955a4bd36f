"""Webhooks, and the log of what was sent to them."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from cliffhanger.schemas.common import Input, Name, Output, example

WebhookKind = Literal["standard", "discord"]
WebhookStatus = Literal["active", "paused", "disabled", "retired"]
DeliveryPurpose = Literal["entry", "redelivery", "ping"]
DeliveryStatus = Literal["pending", "delivered", "failed"]


class WebhookIn(Input):
    model_config = example({"url": "https://club.example.org/cliffhanger", "kind": "standard", "name": "Club site"})

    url: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)] = Field(
        repr=False, description="http or https. Its path and query are never shown again, as they may hold a token."
    )
    kind: WebhookKind = Field(description="`standard` gets every entry as JSON; `discord` gets the news in words.")
    name: Name | None = None


class WebhookPatch(Input):
    model_config = example({"status": "paused"})

    name: Name | None = Field(default=None, description="Send null to clear.")
    status: Literal["active", "paused", "retired"] | None = Field(
        default=None, description="`active` carries on at once from where it stopped. `retired` is for good."
    )


class Webhook(Output):
    id: str
    campaign_id: str
    name: str | None
    kind: WebhookKind
    origin: str = Field(description="The URL's scheme, host and port.")
    status: WebhookStatus = Field(description="`disabled`: the receiver said that it is gone, or failed for days.")
    delivered_seq: int = Field(description="It is owed the journal's entries after this one.")
    failures: int = Field(description="Failed attempts at the next entry.")
    retry_at: datetime | None = Field(description="When the next entry will be tried again.")
    old_secret_expires_at: datetime | None = Field(description="When the secret before this one stops signing.")
    created_at: datetime


class NewWebhook(Webhook):
    secret: str = Field(repr=False, description="For a Standard Webhooks library. Shown this once.")


class RedeliveryIn(Input):
    model_config = example({"seq": 12})

    seq: Annotated[int, Field(strict=True, ge=1, le=999_999_999)] = Field(description="The journal entry to send.")


class Delivery(Output):
    """One attempt to send one message."""

    number: int
    webhook_id: str
    purpose: DeliveryPurpose
    seq: int | None = Field(description="The journal entry; null for a ping.")
    status: DeliveryStatus
    response_status: int | None = Field(description="The receiver's HTTP status, if it answered.")
    error: str | None
    duration_ms: int | None
    at: datetime = Field(description="When the attempt ended or, while it is pending, when it was asked for.")
