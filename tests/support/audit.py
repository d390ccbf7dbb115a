"""Holds a page of the extension, in both themes and at its narrowest, against axe-core."""

import os
from pathlib import Path

NODE_MODULES = Path(__file__).resolve().parents[2] / "node_modules"
NARROWEST = 320
_SERIOUS = """async (options) => (await axe.run({ resultTypes: ["violations"], ...options })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => [id, html, failureSummary]))"""


def audit(page, state):
    """With SCREENSHOTS set to a folder, this also leaves a picture of the state there in each theme."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text(encoding="utf-8") + ";0")
    page.evaluate(f"document.body.style.width = '{NARROWEST}px'")
    # Nothing but colour differs between the themes.
    for theme, options in (("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}), ("light", {})):
        page.emulate_media(color_scheme=theme)
        if folder := os.environ.get("SCREENSHOTS"):
            _picture(page, Path(folder) / f"{state}-{theme}.png")
        assert page.evaluate(_SERIOUS, options) == [], (state, theme)
    assert page.evaluate("document.body.scrollWidth") <= NARROWEST, state
    page.evaluate("document.body.style.width = ''")


def _picture(page, path):
    page.locator("body").screenshot(path=path)
