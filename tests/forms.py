"""A form as a browser would hold it, hidden fields and all."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found, self._fields, self._name = {}, {}, None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        unchecked = attrs.get("type") in ("checkbox", "radio") and "checked" not in attrs
        if tag == "form":
            self._fields = self.found[attrs.get("action", "")] = {}
        elif tag in ("select", "textarea"):
            self._name = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self._fields[self._name] = [attrs["value"]]
        elif tag == "input" and "name" in attrs and not unchecked:
            default = "on" if "checked" in attrs else ""
            self._fields.setdefault(attrs["name"], []).append(attrs.get("value", default))

    def handle_data(self, data):
        if self.lasttag == "textarea" and data.strip():
            self._fields[self._name] = [data.strip()]


class OpenForm:
    """The form with this `action`, on the page at `url` or in the response `page`."""

    def __init__(self, client, url, action="", page=None):
        self.client, self.url, self._action = client, action or url, action
        self._read(page or client.get(url))

    def _read(self, page):
        self.fields = _Forms(page.text).found[self._action]

    def send(self, **typed):
        """If the form comes back, that is the one to be sent next."""
        response = self.client.post(self.url, self.fields | typed)
        if response.status_code == 200:
            self._read(response)
        return response
