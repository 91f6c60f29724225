import html
import re


def words(markup):
    """What a response, or a piece of one, says: without its markup, and on one line."""
    markup = markup if isinstance(markup, str) else markup.text
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def mentions(markup, name):
    """Whether the markup has the name as a whole word: a random token can spell a short one."""
    markup = markup if isinstance(markup, str) else markup.text
    return bool(re.search(rf"(?<![A-Za-z0-9]){re.escape(name)}(?![A-Za-z0-9])", markup))
