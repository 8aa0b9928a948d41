//! Known values, and their text.

use gridproof_values::{Board, Error, Expression, Game, Hand, Notation, ParseError, Values};

fn rewritten(text: &str) -> String {
    let mut values = Values::default();
    let g = values.parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    values.notation(g).unwrap()
}

#[test]
fn forms_get_their_usual_names() {
    for (form, name) in [
        ("{|}", "0"),
        ("{-1|1}", "0"),
        ("{*|*}", "0"),
        ("{4|}", "5"),
        ("{|-2}", "-3"),
        ("{1/4|1}", "1/2"),
        ("{-2|-1}", "-3/2"),
        ("{1*|1*}", "1"),
        ("6/4", "3/2"),
        ("{0|0}", "*"),
        ("{0,*|*,0}", "*2"),
        ("*5+*6", "*3"),
        ("{-1|-1}", "-1*"),
        ("{0|*}", "^"),
        ("{0|^}", "^^*"),
        ("{0,*|0}", "^*"),
        ("vvv", "v3"),
        ("^ - 1", "-1^"),
        ("-(1^)", "-1v"),
        ("{0|v*}", "^<2>"),
        ("{0,*|v}", "^<2>*"),
        ("{^|*}", "^[2]"),
        ("^ + ^<2> + ^<3>", "^[3]"),
        ("{1|-1}", "+-1"),
        ("±1/2", "+-1/2"),
        ("{1*|-1*}", "+-(1*)"),
        ("{1*,1|-1,-1*}", "+-{1,1*}"),
        ("+-1+-2", "+-{3|1}"),
        ("3+-1", "{4|2}"),
        ("{0||0|-2}", "Tiny(2)"),
        ("{3|1||1}", "1Miny(2)"),
        ("{0|||0||-1|-4}", "Tiny({4|1})"),
        ("\u{feff} { 2 || 0 | -4 }\r\n", "{2|{0|-4}}"),
        ("{^^|*}", "{^^|*}"),
        ("+-{{2Tiny(2),{2|0}|Miny(2),{2|0}},0}", "+-{0,{{2|0},2Tiny(2)|{2|0},Miny(2)}}"),
    ] {
        assert_eq!(rewritten(form), name, "{form}");
    }
}

#[test]
fn every_short_name_is_recognised() {
    for number in ["", "2", "-3/8"] {
        for ups in
            ["^", "v", "^^", "vv", "^3", "v4", "^7", "^<2>", "v<3>", "^<5>", "^[2]", "v[3]", "^[6]"]
        {
            for nimber in ["", "*", "*2", "*3", "*4", "*7"] {
                let name = format!("{number}{ups}{nimber}");
                assert_eq!(rewritten(&name), name);
            }
        }
    }
}

#[test]
fn temperatures_and_means() {
    let mut values = Values::default();
    for (text, temperature, mean) in [
        ("0", "-1", "0"),
        ("-7", "-1", "-7"),
        ("1/2", "-1/2", "1/2"),
        ("3/8", "-1/8", "3/8"),
        ("1^*", "0", "1"),
        ("Tiny(2)", "0", "0"),
        ("{-3/4|-3}", "9/8", "-15/8"),
        ("{2||-1|-4}", "9/4", "-1/4"),
        ("{1||0|-10}", "1", "0"),
    ] {
        let g = values.parse(text).unwrap();
        let thermograph = values.thermograph(g).unwrap();
        assert_eq!(thermograph.temperature().to_string(), temperature, "{text}");
        assert_eq!(thermograph.mean().to_string(), mean, "{text}");
    }
    let g = values.parse("{2||-1|-4}").unwrap();
    assert_eq!(Hand::BOTH.map(|hand| values.stop(g, hand).to_string()), ["2", "-1"]);
}

#[test]
fn atomic_weights() {
    let mut values = Values::default();
    for (text, weight) in [
        ("0", Some("0")),
        ("*5", Some("0")),
        ("^*", Some("1")),
        ("v3*2", Some("-3")),
        ("^<2>", Some("0")),
        ("^[3]", Some("1")),
        ("{^^|v}", Some("1/2")),
        ("{^^|vv}", Some("*")),
        ("1", None),
        ("Tiny(1)", None),
    ] {
        let g = values.parse(text).unwrap();
        let found = values.atomic_weight(g).unwrap().map(|weight| values.notation(weight).unwrap());
        assert_eq!(found.as_deref(), weight, "{text}");
    }
}

#[test]
fn a_fault_is_reported_with_its_column() {
    for (text, column) in [
        ("", 1),
        ("{1|", 4),
        ("{1,|2}", 4),
        ("1/3", 3),
        ("1 2", 3),
        ("±x", 2),
        ("^<2", 4),
        ("{1}", 3),
        ("{1|2|3}", 5),
        ("0.5", 3),
        ("1.Hot", 3),
        ("^ * ^", 5),
        ("(^)*(^)", 4),
        ("*.Cool(-1)", 3),
        ("*(-1)", 1),
        ("1.AtomicWeight", 3),
        ("v.Pow(2)", 3),
        ("1 + cram(3x4)", 5),
        ("cram(\"..)", 10),
    ] {
        let error = Values::default().parse(text).unwrap_err();
        assert!(
            matches!(error, ParseError::Syntax { column: at, .. } if at == column),
            "{text}: {error}"
        );
    }
}

#[test]
fn nothing_overflows_silently() {
    let deep = ["{0|", "(", "-", "+-(", "Tiny("].map(|opening| opening.repeat(100_000));
    let high = ["^600", "*99999", "^400+^400"].into_iter().chain(deep.iter().map(String::as_str));
    for text in high {
        assert_eq!(Values::default().parse(text), Err(ParseError::Limit(Error::TooHigh)));
    }
    for text in
        ["268435455+1", "{268435455|}", "{0|1/4294967296}", "1/8589934592", "99999999999999999999"]
    {
        assert_eq!(
            Values::default().parse(text),
            Err(ParseError::Limit(Error::Overflow)),
            "{text}"
        );
    }
    let mut values = Values::default();
    let narrow = values.parse("{1/4294967296|0}").unwrap();
    assert_eq!(values.thermograph(narrow), Err(Error::Overflow));
}

#[test]
fn no_text_causes_a_panic() {
    let tokens = [
        "{", "}", "|", ",", "(", ")", "+", "-", "+-", "*", "^", "v", "<", ">", "/", "2", "0",
        "Tiny(", "é", ".Cool(", " Heat ", "Nim(", "x(", "\"", "↑", ".Freeze", "[",
    ];
    let (mut rng, mut values) = (fastrand::Rng::with_seed(8), Values::default());
    let mut read = 0;
    for _ in 0..50_000 {
        let text: String = (0..rng.usize(..7)).map(|_| tokens[rng.usize(..tokens.len())]).collect();
        read += usize::from(text.matches('2').count() < 2 && values.parse(&text).is_ok());
    }
    assert!(read > 500);
}

#[test]
fn what_is_typed_into_cgsuite_is_read() {
    for (typed, printed) in [
        ("1+*2", "1*2"),
        ("{2||1|0}", "{2|{1|0}}"),
        ("Nim(3) + game.heap.Nim(5).CanonicalForm + nim(1, 8)", "*15"),
        ("*(3+4)", "*7"),
        ("^(1-4)*(2)", "v3*2"),
        ("2*^", "^^"),
        ("3 * 5", "15"),
        ("3*(5)", "15"),
        ("3**2", "*2"),
        ("-2*{1|0}", "-1"),
        ("{1|0}*3 - 1", "{1|0}"),
        ("2*(1/4) + 1*+1*", "5/2"),
        ("+1 - -1", "2"),
        ("+-(1/2)", "+-1/2"),
        ("+-{1,1+*}", "+-{1,1*}"),
        ("-2.Tiny", "Miny(2)"),
        ("^.Pow(3)", "^<3>"),
        ("1-^.PowTo(2)+*", "1v[2]*"),
        ("{5|1}.Cool(1)", "{4|2}"),
        ("{5|1}.cool(2)", "3*"),
        ("{5|1}.Cool(9)", "3"),
        ("(1/2).Cool(-3/4)", "{3/4|1/4}"),
        ("{5|1}.Freeze", "3*"),
        ("7.Freeze", "7"),
        ("* Heat 3", "+-3"),
        ("1* Heat 1+1", "{3|-1}"),
        ("^.Heat(1)", "{1|{0|-2}}"),
        ("{2+^|*}.ReducedCanonicalForm", "{2|0}"),
        ("{5|1}.Mean + {5|1}.Temperature()", "5"),
        ("{5|1}.LeftStop - {5|1}.RightStop", "4"),
        ("^^*.AtomicWeight", "2"),
        ("{⇑∗ ‖ −1 ∣ −2↓}", "{^^*|{-1|-2v}}"),
        ("*200+^100", "^100*200"),
        ("500*(^+*77)", "^500"),
    ] {
        assert_eq!(rewritten(typed), printed, "{typed}");
    }
}

#[test]
fn boards_are_left_to_the_caller() {
    let text = r#"partisan-nimbi( 2x3 ) - 2*game.grid.Cram(Grid(")|..")) + 1*2"#;
    let expression = Expression::parse(text).unwrap();
    let boards = [("partisan-nimbi", "2x3"), ("Cram", r#"Grid(")|..")"#)];
    assert_eq!(expression.boards, boards.map(|(game, arguments)| Board { game, arguments }));
    assert_eq!(expression.ambiguous, Some("1*2"));
    let mut values = Values::default();
    let boards = ["7", "1/2"].map(|text| values.parse(text).unwrap());
    assert_eq!(values.evaluate(&expression, &boards), values.parse("7*2"));
}

#[test]
fn the_other_notations() {
    for (printed, typed, latex) in [
        ("-3/2*2", "-3/2+*2", r"-\frac{3}{2}{\ast}2"),
        ("1^^*", "1+^^*", r"1{\Uparrow}{\ast}"),
        ("2v3", "2+v3", r"2{\downarrow}3"),
        ("1v<2>*", "1-^.Pow(2)+*", r"1{\downarrow}_{2}{\ast}"),
        ("^[3]", "^.PowTo(3)", r"{\uparrow}^{[3]}"),
        ("2Miny(1/2)", "2+Miny(1/2)", r"2{-}_{\frac{1}{2}}"),
        ("+-1/2", "+-(1/2)", r"{\pm}\frac{1}{2}"),
        ("+-{1,1*}", "+-{1,1+*}", r"{\pm}\{1,1{\ast}\}"),
        ("{2|Tiny(2)}", "{2|Tiny(2)}", r"\{2\mid {+}_{2}\}"),
    ] {
        let game: Game = printed.parse().unwrap();
        let notations = [Notation::Printed, Notation::Typed, Notation::Latex];
        assert_eq!(notations.map(|it| game.written(it).to_string()), [printed, typed, latex]);
        assert_eq!(typed.parse(), Ok(game));
    }
}
