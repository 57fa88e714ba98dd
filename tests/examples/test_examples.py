import re
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def output_of(example, *arguments):
    return subprocess.check_output([sys.executable, EXAMPLES / example, *arguments], encoding="utf-8")


def lowest_rate(output, bot):
    return float(re.search(rf"{bot} .*\(([0-9.]+)% to", output)[1])


def test_the_ten_line_bot_beats_medium():
    assert lowest_rate(output_of("my_bot.py"), "MyBot") > 50


def test_the_learner_trains_and_plays():
    assert 0 < lowest_rate(output_of("learner.py", "10"), "PolicyBot") < 100


def test_going_first_is_worth_something_in_a_quick_game():
    lines = output_of("going_first.py", "20000").splitlines()[1:]
    assert len(lines) == 9
    assert all("which is +" in line for line in lines if line.startswith("quick"))
