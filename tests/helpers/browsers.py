"""Starts real browsers and reads geometry from them."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from selenium import webdriver
from support import missing, program

WINDOW = 1100, 900


@contextmanager
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium", "chromium-browser", "google-chrome")
    quiet = "gpu quic background-networking component-update sync"
    flags = ["--headless", "--no-first-run", *(f"--disable-{name}" for name in quiet.split())]
    # The address bar's own pages and spare processes cost more than the pages under test.
    unused = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
    flags.append(f"--disable-features={unused}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    for flag in flags:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver"))) as driver:
        driver.set_window_size(*WINDOW)
        yield driver


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 0)
    # A page that is still waiting for its icon is kept out of the back/forward cache.
    options.set_preference("browser.chrome.site_icons", False)
    # Lets a test change a preference, which is quicker than a second Firefox.
    environment = os.environ | {"MOZ_REMOTE_ALLOW_SYSTEM_ACCESS": "1"}
    service = webdriver.FirefoxService(program("geckodriver"), env=environment)
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(*WINDOW)
        yield driver


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    found = [*Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")]
    options.binary_location = str(found[0]) if found else missing("WebKitGTK's MiniBrowser")
    options.add_argument("--automation")
    executable = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().decode().strip()}"}
            # WEBKIT_DISABLE_DMABUF_RENDERER would halve the load, but puts rates off by 15 %.
            service = webdriver.WebKitGTKService(executable, env=os.environ | display)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


ENGINES = {"chromium": chromium, "firefox": firefox, "webkit": webkit}

HELPERS = """
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const centre = node => {
  const box = node.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
};
const visible = node =>
  node.checkVisibility({visibilityProperty: true}) && getComputedStyle(node).display != "none";
// Hands the picture back to SMIL, which is quick to seek, and seeks. The bar goes.
const seek = (time, pictures = all("svg")) => {
  for (const viewport of all(".pendulum-viewport[style]")) {
    viewport.removeAttribute("style");
    for (const ended of all("[end]", viewport)) {
      ended.removeAttribute("end");
      ended.replaceWith(ended.cloneNode());
    }
  }
  all("svg").forEach(svg => svg.pauseAnimations());
  pictures.forEach(svg => svg.setCurrentTime(time));
};
const onScreen = (path, length) => {
  const local = path.getPointAtLength(length);
  const point = new DOMPoint(local.x, local.y).matrixTransform(path.getScreenCTM());
  return [point.x, point.y];
};
// Each path with its length, as the browser measures it, and the ends of its dashes.
const dashed = paths => {
  const offset = paths.length && parseFloat(getComputedStyle(paths[0]).strokeDashoffset);
  return paths.map(path => {
    path.measured ??= path.getTotalLength();
    path.pattern ??= path.getAttribute("stroke-dasharray").split(" ").map(Number);
    let end = -offset;
    return [path, path.measured, path.pattern.map(dash => end += dash)];
  });
};
// Where a self-drawing line ends.
const tip = line => {
  const paths = dashed(all("path[stroke]", line));
  const [path, length, [shown]] = paths.findLast(([, , [shown]]) => shown > 0) ?? paths[0];
  return onScreen(path, Math.max(0, Math.min(shown, length)));
};
// The middle of its dot, which is a short dash that may span two paths. Far off if none shows.
const dot = line => {
  const ends = dashed(all("[stroke-linecap] > path", line)).flatMap(([path, length, dash]) => {
    const shown = [Math.max(dash[1], 0), Math.min(dash[2], length)];
    return shown[0] < shown[1] ? shown.map(at => onScreen(path, at)) : [];
  });
  const last = ends.at(-1) ?? [1e6, 1e6];
  const first = ends.find(end => Math.hypot(end[0] - last[0], end[1] - last[1]) < 9) ?? last;
  return [(first[0] + last[0]) / 2, (first[1] + last[1]) / 2];
};
"""


class Page:
    def __init__(self, driver, url_of, folder):
        self.driver, self.url_of, self.folder = driver, url_of, folder
        self.preferences = {}
        # Reading a thousand moments can outlast the default of 30 s on a slow, busy machine.
        driver.set_script_timeout(180)

    def show(self, content, suffix="html"):
        """Opens a file, or a figure's standalone page, or HTML text."""
        if not isinstance(content, Path):
            text = content if isinstance(content, str) else content.html()
            content = self.folder / f"{len([*self.folder.iterdir()])}.{suffix}"
            content.write_text(text, "utf-8")
        self.driver.get(self.url_of(content))
        return self

    def js(self, code, *arguments):
        return self.driver.execute_script(HELPERS + code, *arguments)

    def at_times(self, times, expression, only=None):
        """Seeks the SMIL to each time and evaluates points there, as x − iy so that y is up.

        ``only`` is the one SVG that is read, which saves seeking the others.
        """
        seek = f"seek(time, [{only}])" if only else "seek(time)"
        code = f"return arguments[0].map(time => {{ {seek}; return {expression} }})"
        return np.array(self.js(code, [float(time) for time in times])) @ [1, -1j]

    def emulate(self, width=None, height=800, media="", touch=False, **features):
        """Chromium only."""
        send = self.driver.execute_cdp_cmd
        named = [{"name": name.replace("_", "-"), "value": v} for name, v in features.items()]
        send("Emulation.setEmulatedMedia", {"media": media, "features": named})
        send("Emulation.setTouchEmulationEnabled", {"enabled": touch})
        if width:
            screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
            send("Emulation.setDeviceMetricsOverride", screen)
        else:
            send("Emulation.clearDeviceMetricsOverride", {})
        return self

    def reduce_motion(self, wanted=True):
        """Chromium and Firefox only."""
        if isinstance(self.driver, webdriver.Chrome):
            return self.emulate(prefers_reduced_motion="reduce" if wanted else "")
        return self.prefer("ui.prefersReducedMotion", int(wanted))

    def prefer(self, name, value):
        """Sets a preference of Firefox until the page is left."""
        kind = "Bool" if isinstance(value, bool) else "Int"
        with self.driver.context("chrome"):
            before = self.driver.execute_script(
                f"""const before = Services.prefs.get{kind}Pref(arguments[0]);
                Services.prefs.set{kind}Pref(...arguments);
                return before""",
                name,
                value,
            )
        self.preferences.setdefault(name, before)
        return self

    def leave(self):
        # about:blank would make the browser change its process, there and back.
        self.show("<!doctype html><title>Empty</title>")
        if isinstance(self.driver, webdriver.Chrome):
            self.emulate()
        for name, value in self.preferences.items():
            self.prefer(name, value)
