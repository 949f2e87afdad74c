"""Retakes docs/images/dashboard.png: the examples' misprint on the Tables page.

It needs Chromium, and uses a store of its own.
"""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

TARGET = Path(__file__).parents[1] / "docs" / "images" / "dashboard.png"
CROSSFOOT = [sys.executable, "-m", "crossfoot"]
PATIENCE = 120_000


def photograph(link: str) -> bytes:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1280, "height": 1200}, color_scheme="light")
        page.set_default_timeout(PATIENCE)
        page.goto(link.replace("/?", "/tables?"))
        page.locator(".drawn[data-marked] .broken").click()
        expect(page.locator("g.node.chosen")).to_be_visible(timeout=PATIENCE)
        page.wait_for_selector("[data-test-script-state=notRunning]")
        page.mouse.move(0, 0)
        panes = page.locator(".panes").bounding_box()
        clip = {"x": 0, "y": 0, "width": 1280, "height": panes["y"] + panes["height"] + 14}
        return page.screenshot(clip=clip, animations="disabled")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        ours = {name: it for name, it in os.environ.items() if not name.startswith("NEO4J_")}
        ours["CROSSFOOT_HOME"] = home
        command = [*CROSSFOOT, "demo", "--no-browser"]
        demo = subprocess.Popen(command, env=ours, stderr=subprocess.PIPE, text=True)
        try:
            found = (re.search(r"http://\S+", line) for line in demo.stderr)
            png = photograph(next(filter(None, found))[0])
        finally:
            demo.terminate()
            demo.communicate()
            subprocess.run([*CROSSFOOT, "db", "stop"], env=ours, check=True)
    palette = Image.open(io.BytesIO(png)).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)
    palette.save(TARGET, optimize=True)


if __name__ == "__main__":
    main()
