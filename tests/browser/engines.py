"""Chromium, Firefox and WebKit through WebDriver, each reaching loopback by the hall's name.

Playwright drives only its own builds of the last two, which it would have to download.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.conftest import HALL, QUIET
from tests.services import missing

_READY_FOR_A_TAP = """window.tapped = false;
    arguments[0].addEventListener("click", () => (window.tapped = true), { once: true });
    arguments[0].scrollIntoView({ block: "center" });
    return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));"""


def program(name, advice):
    return shutil.which(name) or missing(name, advice)


@contextmanager
def chromium(port):
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium", "apt install chromium")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    for flag in ("--headless", f"--host-resolver-rules=MAP {HALL} 127.0.0.1", *QUIET, *as_root):
        options.add_argument(flag)
    service = webdriver.ChromeService(program("chromedriver", "apt install chromium-driver"))
    with webdriver.Chrome(options, service) as driver:
        yield driver


@contextmanager
def firefox(port):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "apt install firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.dns.localDomains", HALL)
    advice = "micromamba install -c conda-forge geckodriver, or brew install geckodriver"
    service = webdriver.FirefoxService(program("geckodriver", advice))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(port):
    options = webdriver.WebKitGTKOptions()
    server = program("WebKitWebDriver", "apt install webkit2gtk-driver")
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    # It can't map a name, but it asks a proxy for any name, and the site can be that proxy.
    options.proxy = Proxy({"httpProxy": f"127.0.0.1:{port}"})
    with screen() as display:
        drawn_plainly = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(server, env=os.environ | drawn_plainly)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def screen():
    command = [program("Xvfb", "apt install xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Visitor:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, path):
        self.driver.get(self.site.url.replace("127.0.0.1", HALL) + path)
        assert not self.driver.execute_script("return isSecureContext")

    def find(self, selector):
        """The first that is shown, once there is one."""
        script = """return [...document.querySelectorAll(arguments[0])]
                      .find((each) => each.getClientRects().length)"""
        return self._until(lambda: self.driver.execute_script(script, selector), selector)

    def tap(self, selector):
        element = self.find(selector)
        self.driver.execute_script(_READY_FOR_A_TAP, element)
        element.click()
        # WebKit's driver answers before the page has the click.
        self._until(lambda: self.driver.execute_script("return window.tapped"), f"tap {selector}")

    def type(self, *keys):
        for each in keys:
            self.driver.switch_to.active_element.send_keys(each)

    def sees(self, selector, text):
        script = "return document.querySelector(arguments[0])?.innerText ?? ''"
        self._until(lambda: text in self.driver.execute_script(script, selector), text)

    def fits(self):
        return self.driver.execute_script("return document.body.scrollWidth <= innerWidth")

    def _until(self, condition, what):
        return WebDriverWait(self.driver, 30, 0.1).until(lambda _: condition(), what)
