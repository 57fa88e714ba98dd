"""Firefox and WebKit as Debian builds them, driven by Selenium. Playwright drives only builds of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

_FIREFOX_PREFERENCES = {
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    # The server has a number for an address, so this leaves Firefox nowhere else to go.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # One process for pages, and none started in advance.
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    # A test is over before the optimizing compiler has paid for itself.
    "javascript.options.wasm_optimizingjit": False,
    "layout.frame_rate": 20,
}
_WEBKIT_ENVIRONMENT = {
    "GDK_BACKEND": "x11",
    # Its optimizing compilers, as for Firefox.
    "JSC_useFTLJIT": "0",
    "JSC_useOMGJIT": "0",
}


def _program(advice, *names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"{names[0]} is not installed: {advice}"
    )


def _at_home(home):
    """An environment in which a browser neither reads nor writes the user's own folders."""
    return {name: value for name, value in os.environ.items() if not name.startswith("XDG_")} | {
        "HOME": str(home)
    }


@contextmanager
def firefox(home):
    """Its downloads land in `home`."""
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("apt-get install firefox-esr", "firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in {**_FIREFOX_PREFERENCES, "browser.download.dir": str(home)}.items():
        options.set_preference(name, value)
    geckodriver = _program("get it from conda-forge or from Mozilla, and put it on PATH", "geckodriver")
    service = webdriver.FirefoxService(geckodriver, env=_at_home(home))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(home):
    """The same for WebKitGTK, which needs a screen."""
    advice = "apt-get install webkit2gtk-driver xvfb"
    program, xvfb = _program(advice, "WebKitWebDriver"), _program(advice, "Xvfb")
    options = webdriver.WebKitGTKOptions()
    browsers = Path("/usr").glob("lib/*/webkit*gtk-*/MiniBrowser")
    options.binary_location = _program(advice, *map(str, browsers), "MiniBrowser")
    options.add_argument("--automation")
    with _screen(xvfb) as display:
        environment = _at_home(home) | _WEBKIT_ENVIRONMENT | {"DISPLAY": display}
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program, env=environment)) as driver:
            yield driver


@contextmanager
def _screen(xvfb):
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()
