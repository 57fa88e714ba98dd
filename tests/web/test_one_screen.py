"""Undo, own dice, passing, the rules picker and the rules page."""

from playwright.sync_api import expect

from tests.support.client import RemoteGame
from tests.support.rules import BASES
from tests.web.browser import PHONE

RULINGS = [
    "only those who tied roll again",
    "opening roll moves no pawn",
    "tip of its own, which is step 51",
    "Two players sit opposite",
    "the roll may move any pawn",
    "That uses the whole roll",
    "A six counts even when no pawn can move",
    "no limit to sixes in a row",
    "No square is safe. Coming out captures",
    "keeps you from coming out",
    "Three or four pawns are a blockade too",
    "may share a space there, and pass each other",
    "If you can move you must",
    "a 1 reaches its first space and a 6 the finish",
]


def test_undo_goes_back_to_your_last_choice_with_the_same_die(visit, game_at, device):
    game = game_at("red:9,22,57,57 green:0,0,0,30 turn:red", seats={"green": "bot:medium"})
    you = visit(device).sit(game)
    expect(you.button("Undo")).to_be_disabled()
    you.act()
    you.wait_for_turn()
    before = game.state()["position"]
    you.act()
    you.wait_for_turn()

    you.tool("Undo")
    expect(you.status).to_have_text("Pick a pawn")
    assert game.state()["position"] == before
    assert (you.steps("red"), you.steps("green")) == ([9, 22, 57, 57], [0, 0, 0, 30])
    expect(you.page.locator(".move-list li")).to_have_count(0)
    assert "undos: 1" in game.record()


def test_own_dice_are_chosen_at_set_up_and_entered(visit, device):
    you = visit(device).open()
    with you.seats():
        you.pick("One screen")
        you.use(you.page.get_by_label("Use our own die"))
    you.use(you.button("Play"))
    you.throw(6)
    expect(you.detail).to_contain_text("rolled 6, brought a pawn out")
    expect(you.page.locator(".face-button")).to_have_count(6)
    expect(you.die).to_be_hidden()


def test_a_player_may_pass_where_the_rules_allow(visit, game_at):
    game = game_at("red:5,12,57,57 green:0,0,2,2 turn:red", "may_pass=true", lines="red 5")
    you = visit(PHONE).sit(game)
    you.move("pass")
    expect(you.detail).to_have_text("Red rolled 5, passed.")
    assert you.steps("red") == [5, 12, 57, 57]


def test_the_picker_explains_each_switch_and_the_game_gets_what_was_picked(visit, client, device):
    you = visit(device).open()
    you.use(you.button("House rules"))
    switches = client.get("/api/internal/catalog").json()["switches"]
    expect(you.sheet.locator(".field small").filter(has_text=".")).to_have_count(
        len(switches.keys() - {"board", "goal_jumps"})
    )
    you.sheet.get_by_label("Finishing").select_option("Bounce")
    you.use(you.sheet.get_by_label("Play on"))
    you.use(you.button("Done"))
    expect(you.button("House rules (2)")).to_be_focused()
    you.use(you.button("Play"))
    you.wait_for_turn()
    assert "rules: finish=bounce,play_on=true" in RemoteGame(client, you.game_id, "").record()

    you.tool("Rules")
    expect(you.sheet).to_contain_text("counts the surplus back down the ramp")
    expect(you.sheet).to_contain_text("play on for places")
    expect(you.sheet.locator("figure")).to_have_count(6)


def test_the_rules_page_states_every_ruling(visit):
    you = visit().open()
    you.use(you.link("How to play"))
    for ruling in RULINGS:
        expect(you.page.locator(".rulebook")).to_contain_text(ruling)


def test_every_value_of_every_switch_changes_the_rules_page(visit, client):
    you = visit()

    def words(rules):
        you.open(f"rules/{rules}")
        expect(you.page.locator(".rulebook code")).to_have_text(rules)
        return "".join(you.page.locator(".rulebook section").all_inner_texts())

    switches = client.get("/api/internal/catalog").json()["switches"]
    pages = [words("classic"), words("stars")]
    for name, (_, *values) in switches.items():
        for value in values:
            answer = client.get(
                "/api/internal/rules", params={"rules": f"{BASES.get(name, 'classic')},{name}={value}"}
            ).json()
            pages.append(words(answer["rules"]))
    assert len(set(pages)) == len(pages)
    assert [page for page in pages if "Two to four play" in page and "are partners" in page] == []
    assert "undefined" not in "".join(pages)
