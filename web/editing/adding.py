"""The Add a ship page, which opens the designer filled from a pasted infobox or a URL."""

from contextlib import suppress

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from annexes import rate_limits
from annexes.importing.articles.infobox import Infobox
from annexes.importing.articles.sources import find_infobox, html
from annexes.importing.articles.sources.fetching import fetch_infobox, is_url
from annexes.importing.results import Unusable
from web.accounts import access
from web.editing import designer
from web.editing.article import Article
from web.importing import uploads


class ArticleForm(forms.Form):
    text = forms.CharField(
        label="The infobox",
        widget=forms.Textarea({"rows": 12, "class": "lines", "spellcheck": "false", "autofocus": True}),
        strip=False,
        error_messages={"required": "Paste an infobox."},
    )

    def __init__(self, data: QueryDict | None, *, editor: bool) -> None:
        super().__init__(data)
        self.editor = editor
        self.how_read = ""
        """A sentence that tells the user which of the clipboard's forms was read."""

    def clean(self) -> dict[str, Infobox]:
        """Parse the pasted text, and return its infobox under the key `box`."""
        text = self.cleaned_data.get("text")
        try:
            return {"box": self._parse_infobox(text)} if text is not None else {}
        except Unusable as unusable:
            raise forms.ValidationError({"text": str(unusable)}) from None

    def _parse_infobox(self, text: str) -> Infobox:
        """Parse or fetch the infobox. Raises `Unusable` for none, or for a non-editor's URL or non-ship."""
        if is_url(text) and not self.editor:
            raise Unusable(
                "Only an editor can have an address fetched. Open the article, and paste its infobox."
            )
        box = fetch_infobox(text) if is_url(text) else self._parse_paste("\n".join(text.splitlines()))
        if not box or (box.subject != "ship" and not self.editor):
            raise Unusable(
                "That infobox is not a ship's. An editor can add a weapon, a sensor or an aircraft."
            )
        return box

    def _parse_paste(self, text: str) -> Infobox | None:
        """Return the infobox of the clipboard's HTML, or else of its text, and set `how_read`."""
        # The HTML is no field of the form, so that it is never sent back in a page.
        with suppress(Unusable):
            if self.data.get("html") and (box := html.parse_infobox(self.data["html"])):
                self.how_read = "The infobox was read as you copied it, with the page's own rows and links."
                return box
        self.how_read = "The infobox was read from the text in the box."
        return find_infobox(text, certain=True)


def add_ship(request: HttpRequest) -> HttpResponse:
    """Render the paste form, then open a ship's infobox in the designer and any other as an import."""
    form = ArticleForm(
        request.POST if request.method == "POST" else None, editor=access.viewer_for(request).is_editor
    )
    if form.is_bound:
        rate_limits.count_request(request, "costly")
    if form.is_valid():
        box = form.cleaned_data["box"]
        try:
            article = Article.from_infobox(box) if box.subject == "ship" else None
        except Unusable as unusable:
            form.add_error("text", str(unusable))
        else:
            if form.how_read:
                messages.info(request, form.how_read)
            if article:
                return designer.open_article(request, article)
            return redirect("web:review", uploads.store_files([box], request.user.get_username()))
    return render(request, "web/add.html", {"form": form}, status=400 if form.is_bound else 200)
