//! Known values, and their text.

use gridproof_values::{Error, Hand, ParseError, Values};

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
        ("{1}", 4),
        ("{1|2|3}", 8),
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
        "Tiny(", "é",
    ];
    let (mut rng, mut values) = (fastrand::Rng::with_seed(8), Values::default());
    let mut read = 0;
    for _ in 0..50_000 {
        let text: String = (0..rng.usize(..7)).map(|_| tokens[rng.usize(..tokens.len())]).collect();
        read += usize::from(text.matches('2').count() < 2 && values.parse(&text).is_ok());
    }
    assert!(read > 1000);
}
