"""A visitor at the replay screen."""

from playwright.sync_api import expect


def upload(you, text):
    """Open a record from the home screen."""
    file = {"name": "game.ludo", "mimeType": "text/plain", "buffer": text.encode("utf-8")}
    you.open().page.locator("input[type=file]").set_input_files(file)
    you.page.locator(".record-page").wait_for()


def open_record(you, text, screen):
    """Open a record, and follow the link to "Replay" or "Review"."""
    upload(you, text)
    you.use(you.link(screen))
    you.page.locator(".viewer").wait_for()
    return you


def press(you, label, key):
    """Tap a button, or press its key."""
    you.button(label).tap() if you.touches else you.page.keyboard.press(key)


def expect_line(you, number):
    expect(you.page.get_by_role("slider")).to_have_value(str(number))


def expect_pawns(you, color, steps):
    script = """([color, steps]) => [...document.querySelectorAll(`.board .pawn[data-color=${color}]`)]
        .map(pawn => Number(pawn.dataset.step)).sort((a, b) => a - b).join() === steps.join()"""
    you.page.wait_for_function(script, arg=[color, steps])
