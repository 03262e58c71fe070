"""Checking a page with axe-core, and that it fits a phone."""

from axe_playwright_python.sync_playwright import Axe

WIDE, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
OPEN_EVERYTHING = "document.querySelectorAll('details').forEach(box => box.open = true)"

# The time that axe takes grows with the page, and a list's tenth item is built just as its first.
DROP_REPEATS = """() => {
  const seen = new Set();
  const shape = (tag) => [tag, ...tag.querySelectorAll("*")].map((part) => part.tagName + part.classList);
  const items = "main :is(li, tbody tr, option, dl > div, .ticks > div, .entry, .derived section)";
  for (const tag of document.querySelectorAll(items)) {
    const kind = [tag.parentNode.tagName, tag.closest("[class]")?.classList, ...new Set(shape(tag))].join();
    if (seen.has(kind) && tag.previousElementSibling) tag.remove();
    else if (tag.isConnected) seen.add(kind);
  }
}"""

# The slow rule `region` finds nothing graver than moderate.
RUN_AXE = """async () => {
  const options = { resultTypes: ["violations"], rules: { region: { enabled: false } }, preload: false };
  return (await axe.run(options)).violations;
}"""


def wait_until(page, is_met):
    """Let the page run until a condition of the test's own is met, or fail after 15 seconds."""
    for _ in range(300):
        if is_met():
            return
        page.wait_for_timeout(50)
    raise TimeoutError("The condition was never met.")


def wait_for_scripts(page):
    """Wait until the page has loaded. Playwright sees no load event for one from the back/forward cache."""
    wait_until(page, lambda: page.evaluate("document.readyState") == "complete")


def with_axe(page):
    """Return the page, which will load axe with every document."""
    page.add_init_script(Axe().axe_script)
    return page


def faults(page):
    page.evaluate(DROP_REPEATS)
    found = page.evaluate(RUN_AXE)
    serious = [violation for violation in found if violation["impact"] in {"serious", "critical"}]
    return [(page.url, violation["id"], violation["nodes"][0]["html"][:200]) for violation in serious]


def overflow(page):
    """Return a list of one fault if the page is wider than a phone, or else an empty list.

    Call this before `faults`, which takes rows out of the page.
    """
    wider = page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]
    return [(page.url, "wider than a phone")] if wider else []
