"""A browser without script: it reads a page, and sends a form with all that the page put in it."""

from functools import cached_property
from urllib.parse import urlencode, urljoin

import pypdfium2
from bs4 import BeautifulSoup
from django.test import Client

from annexes.drafts import Draft
from annexes.store import documents
from annexes.writing import apply
from tests.annexes.maintaining import operator

PASSWORD = "rudder-amidships"


class Visitor:
    def __init__(self, user=None):
        self.client = Client(enforce_csrf_checks=True)
        if user:
            self.client.force_login(user)

    def open(self, address, status=200):
        page = Page(self, self.client.get(address, follow=True), address)
        assert page.status == status, page.text
        return page


class Page:
    def __init__(self, visitor, response, address):
        self.visitor, self.response, self.status = visitor, response, response.status_code
        self.address = response.redirect_chain[-1][0] if response.redirect_chain else address
        is_html = response["Content-Type"].startswith("text/html")
        self.source = response.content.decode() if is_html else ""

    @cached_property
    def soup(self):
        return BeautifulSoup(self.source, "lxml")

    @property
    def text(self):
        if self.response["Content-Type"] == "application/pdf":
            return text_of_pdf(self.response.content)
        return " ".join(self.soup.main.get_text(" ").split()) if self.soup.main else ""

    def texts(self, selector):
        return [" ".join(tag.get_text(" ").split()) for tag in self.soup.select(selector)]

    def error(self, name):
        return " ".join(self.texts(f"#id_{name}_error"))

    def typed(self, name):
        """Return the text that a box holds, or the list of values in a grid's column."""
        values = [value for box in self.soup.main.find_all(attrs={"name": name}) for value in _values(box)]
        return values if "." in name else "".join(values).replace("\r\n", "\n")

    def follow(self, text, status=200):
        link = next(tag for tag in self.soup.main.find_all("a") if " ".join(tag.get_text().split()) == text)
        return self.visitor.open(urljoin(self.address, link["href"]), status)

    def press(self, text, changes=None, /, **more):
        button = next(tag for tag in self.soup.main.find_all("button") if tag.get_text().startswith(text))
        form, data = button.find_parent("form") or self.soup.find("form", id=button["form"]), {}
        for box in form.find_all(["input", "select", "textarea"], {"name": True}):
            data.setdefault(box["name"], []).extend(_values(box))
        changes = (changes or {}) | more
        assert not changes.keys() - data.keys(), "The form has no such box."
        data |= changes | ({button["name"]: button["value"]} if button.get("name") else {})
        address = urljoin(self.address, button.get("formaction") or form.get("action", ""))
        if form.get("method") == "post":
            origin = {"Origin": "http://testserver"}
            response = self.visitor.client.post(address, data, headers=origin, follow=True)
            return Page(self.visitor, response, address)
        address = f"{address.partition('#')[0].partition('?')[0]}?{urlencode(data, doseq=True)}"
        return Page(self.visitor, self.visitor.client.get(address, follow=True), address)


def _values(box):
    if box.name == "textarea":
        return [box.get_text().removeprefix("\n").replace("\n", "\r\n")]
    if box.name == "select":
        option = box.find("option", selected=True) or box.option
        return [option.get("value", option.get_text())]
    if box.get("type") in {"checkbox", "radio", "file"}:
        return [box.get("value", "on")] if box.has_attr("checked") else []
    return [box.get("value", "")]


def text_of_pdf(content):
    with pypdfium2.PdfDocument(content) as pdf:
        return " ".join(word for page in pdf for word in page.get_textpage().get_text_range().split())


def document(reference):
    return documents.fetch([reference]).get(reference)


def write(collection, message="", **values):
    return apply([Draft(collection, values)], message=message, author=operator("cli"))
