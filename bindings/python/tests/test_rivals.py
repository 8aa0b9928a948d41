"""The rules agree with OpenSpiel's, and the values with pycgt's, on seeded random games."""

import random
import re

import pycgt
import pyspiel
import pytest
from open_spiel.python.algorithms import minimax
from pycgt.rulesets import cram, domineering

import gridproof as gp


def cell(row: int, col: int) -> str:
    return f"{chr(ord('a') + col)}{row + 1}"


def move_of(action: str) -> str:
    """Our name for an action such as `x(1,2)` or `P1(h,1,2)`."""
    row, col = map(int, re.findall(r"\d+", action)[-2:])
    if action[0] != "P":
        return cell(row, col)
    return f"{cell(row, col)}-{cell(row, col + 1) if '(h' in action else cell(row + 1, col)}"


def play_beside(rival: str, game: gp.Game, players: list[str], dice: random.Random) -> None:
    theirs = pyspiel.load_game(rival)
    state = theirs.new_initial_state()
    while not state.is_terminal():
        actions = {move_of(state.action_to_string(action)): action for action in state.legal_actions()}
        assert sorted(game.position.legal_moves()) == sorted(actions)
        assert (game.to_move, game.winner) == (players[state.current_player()], None)
        if len(actions) == 6:
            worth, _ = minimax.alpha_beta_search(theirs, state)
            moves = gp.solve(game.position, analyse=True).moves or []
            assert max(["loss", "draw", "win"].index(it.outcome) - 1 for it in moves) == worth
        move = dice.choice(sorted(actions))
        state.apply_action(actions[move])
        game.play(move)
    assert game.winner == {1: players[0], 0: "draw", -1: players[1]}[state.returns()[0]]
    assert game.position.legal_moves() == []


@pytest.mark.parametrize("seed", range(30))
def test_dots_and_boxes(seed: int) -> None:
    dice = random.Random(seed)
    rows, cols = dice.randint(1, 4), dice.randint(1, 4)
    rival = f"dots_and_boxes(num_rows={rows},num_cols={cols})"
    play_beside(rival, gp.Game("dots-and-boxes", (rows, cols)), ["first", "second"], dice)


@pytest.mark.parametrize("seed", range(30))
def test_k_in_a_row(seed: int) -> None:
    dice = random.Random(seed)
    rows, cols, k = dice.randint(3, 5), dice.randint(3, 5), dice.randint(3, 4)
    play_beside(f"mnk(m={cols},n={rows},k={k})", gp.Game("mnk", (rows, cols), k=k), ["O", "X"], dice)


def ours(game: pycgt.Game) -> gp.Value:
    """The same game, by its options, so that no name of a value is relied on."""
    left, right = (",".join(str(ours(option)) for option in side) for side in (game.left, game.right))
    return gp.Value(f"{{{left}|{right}}}")


@pytest.mark.parametrize("seed", range(30))
def test_values(seed: int) -> None:
    dice = random.Random(seed)
    boards = [["".join(dice.choices(".#", [3, 1], k=4)) for _ in range(3)] for _ in range(2)]
    g, h = (domineering.parse("\n".join(board)) for board in boards)
    one, other = (gp.solve("domineering", board, value=True).value for board in boards)
    assert one is not None and other is not None
    assert [one, other, one + other, -one] == [ours(it) for it in (g, h, pycgt.add(g, h), pycgt.negate(g))]
    assert one.compare(other) == pycgt.compare(g, h).value
    assert (one.mean, one.stops) == (pycgt.mean(g), tuple(pycgt.stops(g)))
    assert one.number is not None or one.temperature == pycgt.temperature(g)
    assert gp.solve("cram", boards[0], value=True).nimber == ours(cram.parse("\n".join(boards[0]))).nimber
