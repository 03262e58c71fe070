"""Add a ship with the browser's real clipboard, and the questions that follow."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browser.checking import wait_for_scripts

pytestmark = pytest.mark.browser

FROM_HTML, FROM_TEXT = "read as you copied it", "read from the text in the box"
ARTICLE = """<h1>Skarv-class frigate</h1><table class="infobox"><tbody>
<tr><th colspan="2">General characteristics</th></tr>
<tr><td>Type</td><td>Frigate</td></tr>
<tr><td>Displacement</td><td>2,100 long tons standard</td></tr>
<tr><td>Speed</td><td>29 knots</td></tr>
<tr><td>Complement</td><td>135</td></tr>
<tr><td>Armament</td><td><ul><li>1 × Mk 45 127 mm gun</li><li>6 × 120 mm guns, twin</li>
<li>A stout heart</li></ul></td></tr>
</tbody></table>"""


def copy_and_paste(page, html):
    """Select the whole of a page that has this HTML, copy it, and paste it into Add a ship."""
    page.set_content(html)
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.press("ControlOrMeta+C")
    page.goto("/add/")
    page.get_by_label("The infobox").press("ControlOrMeta+V")
    expect(page.locator("[name=html]")).not_to_have_value("")


def read_it(page, how):
    page.get_by_role("button", name="Read it").click()
    expect(page.get_by_role("status")).to_contain_text(how)


def test_the_html_is_read_and_never_shown(open_page):
    page = open_page()
    copy_and_paste(page, ARTICLE)
    assert page.locator("main table").count() == 0
    read_it(page, FROM_HTML)
    expect(page.locator("#id_crew")).to_have_value("135")


def test_an_edit_after_the_paste_makes_the_text_count(open_page):
    page = open_page()
    copy_and_paste(page, ARTICLE)
    box = page.get_by_label("The infobox")
    box.fill(box.input_value().replace("135", "140"))
    read_it(page, FROM_TEXT)
    expect(page.locator("#id_crew")).to_have_value("140")


def test_wikitext_copied_from_a_code_view_is_read_as_text(open_page):
    page = open_page()
    copy_and_paste(page, "<pre><b>{{Infobox ship</b>\n|name=Skarv\n|complement=<i>135</i>\n}}</pre>")
    read_it(page, FROM_TEXT)
    expect(page.locator("#id_crew")).to_have_value("135")


def test_a_page_larger_than_a_request_may_be_is_read(open_page):
    page = open_page()
    prose = f'<p style="--padding: {"x" * 6000}">Prose.</p>' * 1000
    copy_and_paste(page, prose + ARTICLE + prose)
    read_it(page, FROM_HTML)
    expect(page.locator("[data-question]")).to_have_count(2)


def test_answers_redraw_the_ship_and_survive_a_reload(open_page):
    page = open_page()
    copy_and_paste(page, ARTICLE)
    read_it(page, FROM_HTML)
    page.get_by_label("3 mounts").check()
    page.get_by_label("Weapon line for A stout heart").fill("F(4)1 Mk141 w/4 Harpon")
    page.get_by_label("Add Harpon as a new missile. Did you mean Harpoon?").check()
    expect(page.locator("#incomplete")).to_have_count(0)
    page.reload(wait_until="commit")
    expect(page.get_by_label("3 mounts")).to_be_checked()
    expect(page.get_by_label("Add Harpon")).to_be_checked()
    wait_for_scripts(page)
    page.get_by_label("Leave it unsettled").last.check()
    expect(page.locator("#incomplete q")).to_have_text(["A stout heart"])


def test_so_do_the_answers_of_a_design_that_is_based_on_such_a_ship(open_page):
    page = open_page()
    page.goto("/designer/?name=Skarv&nation=no&type=FF&remarks=Unsettled: 6 × 120 mm guns, twin")
    page.get_by_label("6 mounts").check()
    page.wait_for_url(re.compile("settle-0="))
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.reload()
    expect(page.get_by_label("6 mounts")).to_be_checked()
    assert "(2)3" in page.get_by_label("3 mounts").first.input_value()
