"""Values as Python's numbers behave."""

import pickle
from fractions import Fraction

import gridproof as gp
from gridproof import Value


def test_the_order_is_partial() -> None:
    star = Value("*")
    assert not any([star < 0, star <= 0, star > 0, star >= 0, star == 0])
    assert 0 < Value("^") < Fraction(1, 1024) and Value("^") >= Value("^") <= Value("^")
    assert [star.compare(other) for other in ("^^", "*", -1, "^")] == ["<", "=", ">", "||"]


def test_a_number_equals_and_hashes_as_pythons_does() -> None:
    assert len({Value("{0|1}"), Value(0.5), Fraction(1, 2), 0.5}) == 1
    assert len({Value("* + *"), 0, Value("*"), Value("{0|0}")}) == 2
    assert Value("*") != "*" and not Value(0) and Value("*")


def test_arithmetic() -> None:
    hot = Value("{5|1}")
    assert sum([hot, hot]) == 2 * hot == hot * 2 == 6 and -3 * hot == -hot - 6 and 0 * hot == 0
    assert 1 - hot == Value("{0|-4}") and Fraction(1, 2) + hot == Value("{11/2|3/2}")
    assert [hot.temperature, hot.mean, *hot.stops, hot.winner] == [2, 3, 5, 1, "left"]
    assert (hot.left_options, hot.right_options) == ([Value(5)], [Value(1)])
    assert hot.cool(2) == Value("3*") and hot.cool(2).heat(2) == hot and hot.cool(2).reduced() == 3
    assert (Value("*2").nimber, Value("^^*").atomic_weight, hot.nimber, hot.number) == (2, Value(2), None, None)


def test_an_answers_value_is_one_like_any_other() -> None:
    answer = gp.solve("domineering", "4x5", "3x4", "2x9", value=True)
    value = answer.value
    assert value is not None and value == Value(str(value)) == pickle.loads(pickle.dumps(value))
    assert value - Value("domineering(3x4) + domineering(2x9)") == Value("domineering(4x5)")
    assert (answer.temperature, answer.thermograph) == (value.temperature, value.thermograph)


def test_values_and_thermographs_draw_themselves() -> None:
    hot = Value("{2|-1/2}")
    assert r"\frac" in (hot._repr_latex_() or "")
    assert hot.thermograph[-1] == (Fraction(5, 4), Fraction(3, 4), Fraction(3, 4))
    assert pickle.loads(pickle.dumps(hot.thermograph))._repr_svg_() == hot.figure().svg()
