"""Reading a page with no browser."""

import html
import re


def words(page):
    """Its text, with one space wherever there was markup or white space."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.text)).split())
