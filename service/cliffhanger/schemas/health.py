"""Whether the server is up."""

from typing import Literal

from cliffhanger.schemas.common import Output


class Health(Output):
    status: Literal["ok"] = "ok"
