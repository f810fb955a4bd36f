"""The server's part in keeping drafts. The browser stores them (`static/drafts.js`), and is told when one is saved."""

from dataclasses import replace

from fastapi import Response
from starlette.datastructures import FormData

from cliffhanger.client import Refused
from cliffhanger.core.faults import Advice
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.questions import ReceiptT_co, Write, require_answers, write_or_ask

_SAVED = "cliffhanger_saved"
_SAVED_BEFORE = Advice(
    "draft-saved",
    "This draft has been saved once already, perhaps from another tab, and has been changed since. "
    "Going ahead does not take back the first save, so you may then have two. Look at what was saved first.",
)


async def save_draft(form: Form, write: Write[ReceiptT_co], id_: str, body: Body) -> ReceiptT_co:
    """Do as `write_or_ask` does, with the draft's id as the key, so that no copy of the form can make a twin.

    A copy that has been changed since the draft was saved is asked about, and is then saved under the form's own key.
    """
    keyed = FormData([*form.data.multi_items(), ("_key", form.draft_id or form.text("_key"))])
    try:
        return await write_or_ask(replace(form, data=keyed), write, id_, body)
    except Refused as refusal:
        if refusal.code != "idempotency-key-reused":
            raise
    require_answers(form, [_SAVED_BEFORE])
    return await write_or_ask(form, write, id_, body)


def mark_saved(response: Response, form: Form) -> None:
    """Tell the next page's script that the form's draft has been saved, so that the browser drops its copy."""
    if saved := form.draft_id:
        response.set_cookie(_SAVED, saved, samesite="lax")
