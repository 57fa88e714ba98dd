"""Browser tabs that one test hands on to the next.

A new context starts a process, which fetches and compiles every module of the page. That costs more than most
tests do. A tab that is used again keeps its HTTP cache and its compiled code, and loses everything else.
"""

import json

_MOST_IDLE = 10
# A document on the server's origin that runs no script, from which to reach that origin's storage.
_BLANK = "icons/icon.svg"
# These can be changed on an open page. Any other option needs a context of its own.
_PAGE_OPTIONS = ("viewport", "color_scheme", "reduced_motion")
_DEFAULT_VIEWPORT = {"width": 1280, "height": 720}
# What these methods do would outlast the test, so a tab on which one was called is closed.
_LASTING = (
    "add_init_script",
    "clear_permissions",
    "expose_binding",
    "expose_function",
    "grant_permissions",
    "new_cdp_session",
    "new_page",
    "on",
    "once",
    "route_web_socket",
    "set_default_timeout",
    "set_extra_http_headers",
    "set_offline",
)
# Whether the page is on Playwright's fake clock, which cannot be taken out again.
_CLEAR_STORAGE = "() => (localStorage.clear(), sessionStorage.clear(), '__pwClock' in globalThis)"


class Tab:
    """A context with one page, and the errors that its pages have logged."""

    def __init__(self, context):
        self.context = context
        self.errors = []
        self.new_page()

    def new_page(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(f"uncaught: {error.stack}"))
        self.page.on("console", self._note)

    def _note(self, message):
        if message.type == "error":  # A failed request's text does not say which it was.
            self.errors.append(f"{message.text}\n    at {message.location['url']}")


class _ReusableTab(Tab):
    def __init__(self, context, url, key):
        super().__init__(context)
        self.key = key
        self._blank = f"{url}/{_BLANK}"
        self._session = context.new_cdp_session(self.page)
        self._is_modified = False
        self.page.goto(self._blank)
        for target, names in ((context, (*_LASTING, "route")), (self.page, _LASTING)):
            for name in names:
                if hasattr(target, name):
                    setattr(target, name, self._noting_use(getattr(target, name)))

    def _noting_use(self, method):
        def call(*arguments, **options):
            self._is_modified = True
            return method(*arguments, **options)

        return call

    def prepare(self, settings, viewport=_DEFAULT_VIEWPORT, color_scheme="light", reduced_motion=None):
        self.errors = []
        if self.page.viewport_size != viewport:
            self.page.set_viewport_size(viewport)
        self.page.emulate_media(color_scheme=color_scheme, reduced_motion=reduced_motion or "no-preference")
        self.page.evaluate("text => localStorage.setItem('ludo.settings', text)", json.dumps(settings))

    def reset(self):
        """Returns whether it is as good as new."""
        if self._is_modified or self.context.pages != [self.page]:
            return False
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.goto(self._blank)
        self.context.clear_cookies()
        self.page.mouse.move(-1, -1)
        self._session.send("Page.resetNavigationHistory")
        return not self.page.evaluate(_CLEAR_STORAGE)


class TabPool:
    """`new_context` takes a speech and Playwright's options."""

    def __init__(self, new_context):
        self._new_context = new_context
        self._idle = []

    def acquire(self, url, settings, speech, **options):
        of_page = {name: options.pop(name) for name in _PAGE_OPTIONS if name in options}
        key = (url, speech, options)
        tab = next((tab for tab in reversed(self._idle) if tab.key == key), None)
        if tab:
            self._idle.remove(tab)
        else:
            tab = _ReusableTab(self._new_context(speech, **options), url, key)
        tab.prepare(settings, **of_page)
        return tab

    def release(self, tab):
        if not (isinstance(tab, _ReusableTab) and tab.reset()):
            tab.context.close()
            return
        self._idle.append(tab)
        if len(self._idle) > _MOST_IDLE:
            self._idle.pop(0).context.close()
