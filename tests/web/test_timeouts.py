"""How long the page waits for the server."""

import re

from ludo.service.routes import coach
from tests.support.analyses import LONGEST_SECONDS

TIMEOUT_OF = """async (path) => {
  const [{ request }, { ask }] = await Promise.all([import("./js/api.js"), import("./js/coach/requests.js")]);
  const [timeout, asked] = [AbortSignal.timeout, []];
  AbortSignal.timeout = (ms) => (asked.push(ms), AbortSignal.abort());
  const refusals = [request(`internal/${path}`), ask(path, {})];
  AbortSignal.timeout = timeout;
  await Promise.allSettled(refusals);
  return asked.map((ms) => ms / 1000);
}"""


def test_the_page_outlasts_the_server_on_each_analysis_and_on_nothing_else(visit):
    you = visit().open()
    for route in (route for route in coach.routes if route.is_slow):
        path = re.sub(r"{\w+}", "abc", route.path).removeprefix("internal/")
        assert min(you.page.evaluate(TIMEOUT_OF, path)) > LONGEST_SECONDS, path
    assert you.page.evaluate(TIMEOUT_OF, "games/abc") == [60, 60]
