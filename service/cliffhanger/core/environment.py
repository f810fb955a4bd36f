"""What the server's settings and the bot's have in common."""

from pydantic import AnyHttpUrl, ValidationError

ENV_PREFIX = "CLIFFHANGER_"


def web_address(text: str) -> AnyHttpUrl:
    try:
        url = AnyHttpUrl(text)
    except ValidationError:
        raise ValueError("must be an address such as https://club.example.org") from None
    if url.username or url.password or url.query is not None or url.fragment is not None:
        raise ValueError("must have no user, password, query or fragment")
    return url
