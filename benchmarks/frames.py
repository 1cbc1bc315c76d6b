"""Frames per second in Chromium, beside a page that draws next to nothing."""

import sys
import tempfile
import time
from pathlib import Path

from sphinx_pendulum import render

sys.path.insert(0, str(Path(__file__).parent.parent / "tests/helpers"))
from browsers import chromium

COUNT_FRAMES = """
    const [seconds, done] = arguments, start = performance.now();
    let frames = 0;
    const tick = () => {
      const elapsed = (performance.now() - start) / 1000;
      elapsed < seconds ? (frames++, requestAnimationFrame(tick)) : done(frames / elapsed);
    };
    requestAnimationFrame(tick);
"""
SCROLL_PAST = "setTimeout(() => scrollTo(0, 99999), 300)"
GAP = "<div style='height:9999px'></div>"
SHRINK = "<style>main{display:grid;grid-template-columns:repeat(3,600px);zoom:.5}</style>"


def page(copies, system="double-pendulum", preset="chaotic", extra=""):
    html = render(system, {"preset": preset}).html()
    before, figure, after = html.replace("</main>", "<main>").split("<main>")
    return f"{before}{extra}<main>{figure * copies}</main>{after}"


def measure():
    pages = {
        "an empty page": ("<!doctype html>", ""),
        "ten figures": (page(10), ""),
        "ten figures, shrunk so that all are on screen": (page(10, extra=SHRINK), ""),
        "ten figures, none on screen": (page(10, extra=GAP), ""),
        "ten figures, scrolled past": (page(10).replace("</body>", f"{GAP}</body>"), SCROLL_PAST),
        "ten figures in a closed dropdown": (page(10, extra="<details>"), ""),
        "ten figures in a hidden tab": (page(10, extra="<div hidden>"), ""),
        "the chaos fan": (page(1, preset="chaos-fan"), ""),
        "the mesh wave": (page(1, "mechanism", "mesh-wave"), ""),
    }
    with tempfile.TemporaryDirectory() as folder, chromium() as driver:
        driver.execute_cdp_cmd("Performance.enable", {})
        for name, (html, script) in pages.items():
            path = Path(folder, "page.html")
            path.write_text(html, "utf-8")
            driver.get(path.as_uri())
            driver.execute_script(script)
            time.sleep(1)  # Loading is no part of playing.
            # Counting forces frames, so the load is taken first, with the page left alone.
            before, start = _busy(driver), time.perf_counter()
            time.sleep(3)
            busy = (_busy(driver) - before) / (time.perf_counter() - start)
            rate = driver.execute_async_script(COUNT_FRAMES, 4)
            print(f"{name:48} {rate:3.0f} frames/s, main thread {busy:6.1%} busy")


def _busy(driver):
    metrics = driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
