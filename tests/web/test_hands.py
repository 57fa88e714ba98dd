"""Two dice, banked sixes, captors, shut ramps and finished partners, at the table and in the replay."""

import re

import pytest
from playwright.sync_api import expect

import ludo
from tests.support.client import HOST_AND_GUEST, HUMAN_AND_BOT, RemoteGame, client_for, ok, record_from
from tests.support.file_server import FileServer, needs_pyodide
from tests.support.server import ServerProcess, free_port
from tests.web.browser import SHORT_KEYBOARD, SHORT_PHONE
from tests.web.rooms import MANUAL
from tests.web.servers import ThreadServer
from tests.web.sites import arrive, events_of
from tests.web.test_whole_games import MIDDLE

BANKING = "bank_sixes=true,third_six=forfeit"
# Any throw has a move for each die, and none captures.
APART = "red:0,0,2,8 yellow:0,0,0,3 turn:red"
_TRAY = "dice => dice.map(({dataset}) => ((dataset.face || '?') + ' ' + dataset.use).trim())"
# Notes each look that the dice have had, and each step that a pawn has been carried to.
_WATCH = f"""() => {{
  window.seen = {{trays: [], steps: []}};
  new MutationObserver(() => {{
    const tray = ({_TRAY})([...document.querySelectorAll(".tray .die")]).join();
    if (tray !== seen.trays.at(-1)) seen.trays.push(tray);
  }}).observe(document.querySelector(".tray"), {{subtree: true, childList: true, attributes: true}});
  const {{animate}} = Element.prototype;
  Element.prototype.animate = function (...given) {{
    if (this.matches(".pawn")) seen.steps.push(`${{this.dataset.color}} ${{this.dataset.step}}`);
    return animate.apply(this, given);
  }};
}}"""


def tray(visitor):
    return visitor.page.locator(".tray .die").evaluate_all(_TRAY)


def listed(visitor):
    """The move list, oldest first: each line's dice and words."""
    return visitor.page.locator(".dock .move-list li").evaluate_all(
        """lines => lines.reverse().map((line) => [
          [...line.querySelectorAll(".die-face")].map((die) => die.querySelectorAll("circle").length),
          line.lastChild.textContent,
        ])"""
    )


def press(visitor, selector):
    visitor.page.mouse.click(*visitor.page.locator(selector).last.evaluate_all(MIDDLE))


def settled(visitor, action, *arguments):
    """Do something at the table, and wait until the page has shown it and wants more."""
    visitor.wait_for_turn()
    seq = visitor.expects()[1]
    action(*arguments)
    visitor.wait_for_change(seq)
    visitor.wait_for_turn()


def watching(visit, game):
    """Someone who sees the animations."""
    you = visit(settings={**MANUAL, "speed": "fast"}, reduced_motion="no-preference").sit(game)
    you.page.evaluate(_WATCH)
    return you


def play_on_the_board(you):
    """To the end, by pressing the dice, the pawns and their landings."""
    landings = you.page.locator(".landing-die")
    you.wait_for_turn()
    while (state := you.expects())[0] != "results":
        if state[0] == "roll":
            press(you, ".die-button")
        elif not landings.count():
            press(you, ".pawn-badge b")
        if landings.count():
            press(you, ".landing-die")
        you.wait_for_change(state[1])
        you.wait_for_turn()


@pytest.mark.parametrize("preset", ["nigerian", "master"])
def test_a_preset_is_played_to_a_winner_on_a_phone(visit, client, preset):
    game = RemoteGame.create(client, HUMAN_AND_BOT, rules=preset, start=False)
    you = visit(SHORT_PHONE, settings=MANUAL).sit(game)
    play_on_the_board(you)
    end = ludo.Game.from_record(game.record())
    expect(you.sheet.locator(".podium")).to_have_attribute("data-color", end.winner)
    expect(you.sheet.locator(".dice-verdict")).to_have_attribute("data-verdict", "proven")
    for color, steps in end.position.pawns.items():
        assert you.steps(color) == list(steps)
    played = listed(you)
    you.page.reload()
    you.wait_for_turn()
    assert listed(you) == played


def test_one_press_throws_two_dice_together_and_the_dice_panel_counts_each(visit, game_at):
    # No throw gives these pawns a second row of moves, which would leave no room to tell it.
    game = game_at("red:2,8,57,57 yellow:0,0,0,3 turn:red", "dice=2")
    you = watching(visit, game)
    assert tray(you) == ["?", "?"]
    settled(you, you.roll)
    high, low = game.view()["board"]["hand"]["dice"]
    assert you.page.evaluate("seen.trays") == [f"{high},{low}"]
    expect(you.detail).to_contain_text(f"Red rolled a {high} and a {low}.".replace("6", "six"))
    you.tool("Dice check")
    expect(you.sheet.locator('.dice-players [data-color="red"] > small')).to_contain_text("2 rolls")


def test_a_pawn_with_two_dice_offers_its_landings_and_one_with_one_moves(visit, game_at, axe):
    game = game_at(APART, "nigerian", lines="red 3\nred 6")
    you = visit(SHORT_KEYBOARD, settings=MANUAL).sit(game)
    landings, seq = you.page.locator(".landing-die"), you.seq
    press(you, '.pawn[data-step="8"]')
    assert landings.evaluate_all("all => all.map(({dataset}) => dataset.die)") == ["3", "6"]
    expect(you.status).to_have_text("Red, pick a die")
    expect(you.page.locator(".choice.offered")).to_have_count(2)
    assert you.violations() == []
    press(you, '.pawn[data-color="yellow"][data-step="0"]')
    expect(landings).to_have_count(0)
    expect(you.status).to_have_text("Red, pick a pawn")
    assert game.state()["seq"] == seq

    press(you, '.pawn[data-step="8"]')
    settled(you, press, you, '.landing-die[data-die="3"]')
    for _ in ("before a reload", "after it"):
        assert (you.steps("red"), tray(you)) == ([0, 0, 2, 11], ["6", "3 spent"])
        expect(you.detail).to_have_text("Left to play: a six.")
        you.page.reload()
        you.wait_for_turn()
    settled(you, press, you, '.pawn[data-color="red"][data-step="0"]')
    assert listed(you) == [[[3], "moved 3 on"], [[6], "brought a pawn out"]]


def test_each_of_eight_moves_has_a_key_and_undo_and_redo_stop_in_mid_hand(visit, game_at):
    game = game_at("red:2,8,15,20 yellow:0,0,0,5 turn:red", "nigerian", lines="red 1\nred 4")
    you = visit(settings=MANUAL).sit(game)
    settled(you, you.page.keyboard.press, "8")
    settled(you, you.page.keyboard.press, "1")
    assert you.steps("red") == [3, 8, 15, 24]
    settled(you, you.tool, "Undo")
    assert (you.steps("red"), tray(you)) == ([2, 8, 15, 24], ["4 spent", "1"])
    assert listed(you) == [[[4], "moved 4 on"]]
    settled(you, you.tool, "Redo")
    assert (you.steps("red"), tray(you)) == ([3, 8, 15, 24], ["?", "?"])


def test_a_die_that_is_lost_and_an_extra_roll_that_waits_are_explained(visit, game_at):
    you = watching(visit, game_at("red:0,57,57,50 yellow:0,0,0,3 turn:red", "dice=2", lines="red 5\nred 4"))
    settled(you, you.move, "50-55/5")
    assert "5 spent,4 lost" in you.page.evaluate("seen.trays")
    expect(you.detail).to_have_text(
        "Red played the 5: moved 5 on, onto ramp space 4. No move for a 4: needs exactly 2; needs a six."
    )
    you.sit(game_at(APART, "dice=2", lines="red 6\nred 6"))
    expect(you.detail).to_have_text("Red rolled a six and a six. An extra roll follows.")


def test_forced_moves_play_themselves_to_the_end_of_a_hand(visit, game_at):
    you = visit().sit(game_at("red:0,0,0,8 yellow:0,0,0,3 turn:red", "nigerian", lines="red 2\nred 2"))
    expect(you.status).to_have_text("Yellow, roll the dice")
    assert you.steps("red") == [0, 0, 0, 12]


def test_banked_sixes_pile_up_and_a_third_voids_them(visit, game_at):
    you = watching(visit, game_at(APART, BANKING, own_dice=True))
    settled(you, you.throw, 6)
    expect(you.detail).to_have_text("A six is banked, to move afterwards.")
    settled(you, you.throw, 6)
    assert (tray(you), listed(you)) == (["6", "6", "?"], [[[6, 6], "kept in hand"]])
    expect(you.detail).to_contain_text("A third voids them")
    settled(you, you.throw, 6)
    assert "6 lost,6 lost,6 lost" in you.page.evaluate("seen.trays")
    assert listed(you) == [[[6, 6, 6], "no move: three sixes are void"]]
    expect(you.status).to_have_text("Yellow, enter your throw")


def test_two_own_dice_are_entered_without_waiting_and_no_move_comes_where_a_face_was(visit, game_at):
    game = game_at("red:2,8,15,20 yellow:0,0,0,5 turn:red", "nigerian", own_dice=True)
    you = visit(SHORT_PHONE, settings=MANUAL).sit(game)
    expect(you.status).to_have_text("Red, enter the first die")
    faces, delayed = you.page.locator(".throws").bounding_box(), []
    you.page.route("**/roll", lambda route: delayed.append(route), times=1)
    with you.page.expect_request("**/roll"):
        you.throw(1)
    you.throw(6)
    delayed[0].continue_()
    expect(you.page.locator(".choice")).to_have_count(8)
    assert tray(you) == ["6", "1"]
    assert you.page.locator(".choices").bounding_box()["y"] >= faces["y"] + faces["height"]

    you.tool("Undo")
    expect(you.status).to_have_text("Red, enter the second die")
    expect(you.page.locator(".face-button.held")).to_have_accessible_name("I threw a 1")
    expect(you.detail).not_to_contain_text("No move")


def test_a_captor_takes_one_of_a_stack_and_goes_to_the_finish(visit, game_at):
    game = game_at("red:0,0,2,30 yellow:0,0,6,6 turn:red", "nigerian", lines="red 2\nred 1")
    you = watching(visit, game)
    expect(you.choice("30-57/2")).to_contain_text("Capture yellow, then finish")
    settled(you, you.move, "30-57/2")
    assert you.page.evaluate("seen.steps") == ["red 31", "red 32", "yellow 0", "red 57"]
    assert you.steps("yellow") == [0, 0, 0, 6]
    expect(you.detail).to_have_text("The captor goes to the finish. Left to play: a 1.")


def test_a_landing_that_takes_nothing_says_why_before_and_after(visit, game_at):
    game = game_at("red:0,0,0,30 yellow:0,0,0,6 turn:red", "nigerian", lines="red 2\nred 1")
    you = visit(settings=MANUAL).sit(game)
    expect(you.choice("30-32/2")).to_contain_text("no capture")
    expect(you.detail).to_contain_text("A capture needs another pawn for the die left.")
    settled(you, you.move, "30-32/2")
    expect(you.detail).to_contain_text("No capture: no other pawn could play the die left.")


def test_a_duty_to_capture_and_a_goal_row_that_cannot_be_passed_are_said(visit, game_at):
    you = visit(settings=MANUAL)
    you.sit(game_at("red:0,0,2,30 yellow:0,0,0,6 turn:red", "must_capture=true", lines="red 2"))
    expect(you.detail).to_have_text("Red rolled 2. Whoever can capture must.")
    you.sit(game_at("red:0,0,40,41 yellow:0,0,0,6 turn:red", "german,goal_jumps=false", lines="red 4"))
    expect(you.detail).to_contain_text("no passing in the goal row")


@pytest.mark.parametrize(("rival", "last"), [("yellow", 51), ("purple", 53)])
def test_a_pawn_goes_round_past_its_shut_ramp(visit, game_at, rival, last):
    position = f"red:{last - 1} {rival}:5 turn:red"
    you = watching(visit, game_at(position, "master,pawns=1", lines="red 2", own_dice=True))
    expect(you.page.locator(".padlock")).to_have_count(2)
    expect(you.page.locator(".board")).to_have_attribute("aria-label", re.compile("Shut ramps: red and"))
    settled(you, you.move, f"{last - 1}-58")
    expect(you.detail).to_have_text(
        "Red rolled 2, moved 2 on. The pawn goes round again, past the shut ramp."
    )
    expect(you.player("red").locator(".lanes")).to_have_attribute("aria-label", "0 of 1 finished")
    settled(you, you.throw, 1)
    settled(you, you.move, "5-6")
    settled(you, you.throw, 2)
    settled(you, you.move, "58-2")
    assert you.page.evaluate("seen.steps") == [f"red {last}", "red 58", f"{rival} 6", "red 1", "red 2"]


def test_a_first_capture_opens_the_ramp_and_undo_shuts_it(visit, game_at):
    you = visit(settings=MANUAL).sit(game_at("red:0,0,2,30 yellow:0,0,0,6 turn:red", "master", lines="red 2"))
    settled(you, you.move, "30-32")
    expect(you.detail).to_contain_text("That opens the ramp.")
    expect(you.page.locator(".shut-ramp")).to_have_attribute("data-color", "yellow")
    settled(you, you.tool, "Undo")
    expect(you.page.locator(".shut-ramp:not(.lifting)")).to_have_count(2)


def test_a_finished_partner_is_told_whose_pawns_they_move_and_so_are_others(visit, client):
    position = "red:57,57 green:0,2 yellow:4,20 blue:0,3 turn:red die:2"
    seats = {"red": "human", "green": "human", "yellow": "open", "blue": "human"}
    record = record_from(position, "teams,pawns=2,roll_for_partner=true")
    game = RemoteGame.create(client, seats, record=record, names={"red": "Ana"})
    game.join("Ben")
    ok(game.post("start"))
    ana, ben = (visit(settings=MANUAL).sit(game, token) for token in (None, game.tokens["yellow"]))
    for visitor in (ana, ben):
        expect(visitor.detail).to_have_text("Ana moves Ben\u2019s pawns. Ana rolled 2.")
        expect(visitor.player("red")).to_contain_text("Rolls for partner")
    press(ana, '.pawn[data-color="yellow"][data-step="20"]')
    expect(ben.detail).to_have_text("Ana rolled 2, moved 2 on. The pawn is Ben\u2019s.")
    assert (ben.steps("yellow"), listed(ben)) == ([4, 22], [[[2], "moved 2 on (for Ben)"]])


def test_resigning_in_mid_hand_ends_the_game_with_each_die_counted_once(visit, game_at):
    game = game_at(APART, "nigerian")
    you = visit(settings=MANUAL).sit(game)
    for _ in ("the throw", "one die"):
        you.wait_for_turn()
        you.act()
    ok(game.post("resign", seq=game.state()["seq"], color="red"))
    expect(you.sheet.locator(".podium")).to_have_attribute("data-color", "yellow")
    expect(you.sheet.locator(".dice-verdict")).to_contain_text("2 rolls")
    expect(you.page.locator(".choice, .landing-die")).to_have_count(0)


def test_a_bot_plays_out_the_hand_of_a_player_whose_time_is_up(visit):
    with ThreadServer() as server, client_for(server) as client:
        record = record_from(f"{APART} die:5,2", "nigerian")
        game = RemoteGame.started_room(client, record=record, turn_seconds=30)
        you = visit(url=server.url, settings=MANUAL).sit(game)
        settled(you, you.move, "8-13/5")
        server.advance_clock(120)
        expect(you.status).to_have_text("Asha to roll")
        assert [dice for dice, _ in listed(you)] == [[5], [2]]
        you.page.close()


def test_a_room_plays_nigerian_through_a_restart_in_mid_hand(visit, tmp_path):
    with ServerProcess(tmp_path, port=free_port()) as server, client_for(server) as client:
        game = RemoteGame.create(client, HOST_AND_GUEST, rules="nigerian,pawns=2,start_out=2")
        game.join("Asha")
        players = {
            color: visit(url=server.url, settings=MANUAL)
            .hold(game, game.tokens.get(color))
            .wait_for_arrival()
            for color in HOST_AND_GUEST
        }
        ok(game.post("start"))
        mover = players[game.state()["turn"]]
        settled(mover, mover.roll)
        settled(mover, mover.page.keyboard.press, "1")
        before = tray(mover)
        assert sum("spent" in die for die in before) == 1

        server.kill()
        expect(mover.page.locator(".banner")).to_contain_text("Reconnecting")
        server.start()
        for player in players.values():
            expect(player.page.locator(".banner")).to_be_hidden()
            player.wait_for_seq(game.state()["seq"])
            assert tray(player) == before
        mover.wait_for_turn()
        mover.act()
        last = game.play_out()["seq"]
        for player in players.values():
            player.wait_for_seq(last)
            expect(player.sheet.locator(".dice-verdict")).to_have_attribute("data-verdict", "proven")
            player.page.close()
    for player in players.values():
        player.forgive("net::ERR_")


def test_the_replay_takes_a_throw_as_one_step_and_numbers_each_die(visit, game_at):
    lines = "red 6\nred 3 0-1/6\nred 1-4\nyellow 2\nyellow 1 3-4/1\nyellow 4-6"
    you = visit().open(f"replay/{game_at(APART, 'nigerian', lines=lines).id}")
    numbers, caption = you.page.locator(".lines button > small"), you.page.locator(".caption")
    expect(numbers).to_have_text(["1", "2", "", "3", "4", ""])
    expect(you.page.locator(".lines button").nth(1)).to_contain_text("with the 6: brought a pawn out")
    for arrow, told in [
        ("ArrowRight", "Red played the 6: brought a pawn out.Roll 2 of 4"),
        ("ArrowRight", "Red played the 3: moved 3 on.After roll 2"),
        ("ArrowRight", "Yellow played the 1: moved 1 on.Roll 4 of 4"),
        ("ArrowLeft", "Red played the 3: moved 3 on.After roll 2"),
    ]:
        you.page.keyboard.press(arrow)
        expect(caption).to_have_text(told)
        expect(caption.locator(".die-face")).to_have_count(2)


@needs_pyodide
def test_each_preset_is_played_to_a_winner_on_the_static_site(visit, tmp_path):
    with FileServer(tmp_path / "host") as files:
        you = arrive(visit, files, device=SHORT_PHONE)
        for preset in ("nigerian", "master"):
            changes = {"pawns": "2", "start_out": "2"}
            draft = {"seats": HUMAN_AND_BOT, "preset": preset, "changes": changes}
            you.page.evaluate("draft => { localStorage['ludo.draft'] = JSON.stringify(draft) }", draft)
            you.open().page.reload()
            you.use(you.button("Play"))
            play_on_the_board(you)
            expect(you.sheet.locator(".dice-verdict")).to_have_attribute("data-verdict", "proven")
            assert events_of(you.page, you.game_id)[0]["rules"].startswith(preset)
            assert you.steps(you.sheet.locator(".podium").get_attribute("data-color")) == [57, 57]
