"""The note beside a download that tells an editor what it leaves out."""

from django import template

from web.accounts.access import reader_for

register = template.Library()


@register.inclusion_tag("web/parts/left_out.html", takes_context=True)
def left_out(context: template.Context, release: str | None = None) -> dict[str, object]:
    """Count the secret forces, and link to the files that include them. A visitor's count is always zero."""
    return {"count": reader_for(context["request"], release).count_secret_forces(), "release": release}
