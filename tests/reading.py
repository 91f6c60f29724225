import html
import re


def words(markup):
    """What a response, or a piece of one, says: without its markup, and on one line."""
    markup = markup if isinstance(markup, str) else markup.text
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())
