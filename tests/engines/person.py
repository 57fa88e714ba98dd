"""Someone at a browser that Selenium drives."""

import json
from urllib.parse import urljoin

from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.server import wait_until

_SECONDS = 60
# The page redraws as events arrive, so a control may go between being found and being pressed.
_REDRAWN = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementNotInteractableException,
    exceptions.ElementClickInterceptedException,
)
_NOTE_ERRORS = """
  if (window.errors) return;
  window.errors = [];
  console.error = (...parts) => errors.push(parts.join(" "));
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""
_FIND = """
  const [selector, name] = arguments;
  const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const nameOf = (node) => node.getAttribute("aria-label") ?? node.textContent.trim();
  const fits = (node) => node.getClientRects().length && !node.disabled && (!name || nameOf(node) === name);
  return [...within.querySelectorAll(selector)].findLast(fits);
"""


class Person:
    def __init__(self, driver, downloads):
        self.driver = driver
        self._downloads = downloads

    def arrive(self, url, settings, by_way_of="/icons/icon-180.png"):
        """Come for the first time, with settings that are stored from another page of the same origin."""
        self.driver.get(urljoin(url, by_way_of))
        script = "localStorage.clear(); localStorage.setItem('ludo.settings', arguments[0])"
        self.driver.execute_script(script, json.dumps(settings))
        self.driver.get(f"{url}/#/")
        self.driver.execute_script(_NOTE_ERRORS)

    @property
    def errors(self):
        return self.driver.execute_script("return errors")

    def find(self, selector, name=None):
        """The last such element that is shown and enabled, once there is one."""
        return self._until(lambda: self.driver.execute_script(_FIND, selector, name), f"{selector} {name}")

    def press(self, name=None, selector="button, a, label"):
        self._until(lambda: self.find(selector, name).click() or True, f"pressing {name or selector}")

    def data(self, selector, name):
        """A data attribute, wherever it is on the page; None without the element."""
        script = "return document.querySelector(arguments[0])?.dataset[arguments[1]]"
        return self.driver.execute_script(script, selector, name)

    def download(self, name):
        self.press(name)

        def saved():
            return next((file for file in self._downloads.glob("*.ludo") if file.stat().st_size), None)

        return wait_until(saved, "the download")

    def upload(self, file):
        self.find("form")
        self.driver.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(file))

    def _until(self, condition, what):
        return WebDriverWait(self.driver, _SECONDS, 0.05, _REDRAWN).until(lambda _: condition(), what)
