//! The classification as JSON, and at a limit. The manual tests its text.

use gridproof::{Animals, Limits, Monitor, Status};
use serde_json::json;

#[test]
fn the_json_has_each_class() {
    let report = json!(Animals::derive(&Limits::default().threads(1)));
    let names = |class: &str| -> Vec<_> {
        report[class].as_array().unwrap().iter().map(|one| one["name"].as_str().unwrap()).collect()
    };
    assert_eq!(names("nonwinners").join(" "), "Fatty F I T U V W X Z 6a 6b 6c");
    assert_eq!((names("winners").len(), names("open")), (11, vec!["Snaky"]));
    let numbers = |board, moves| json!({"board": board, "moves": moves});
    let skinny = json!({
        "name": "Skinny", "shape": "####", "cells": 4, "economical": false,
        "harary": numbers(7, 6), "strong": numbers(7, 7), "weak": numbers(6, 6),
        "torus": numbers(5, 7), "weak_torus": numbers(5, 6),
    });
    assert_eq!(report["winners"][6], skinny);
    let bricks = json!({"periods": [[2, 0], [1, 1]], "pairs": [[[0, 0], [1, 0]]]});
    assert_eq!(report["nonwinners"][0]["paving"], bricks);
}

#[test]
fn a_limit_classifies_nothing_by_guesswork() {
    let monitor = Monitor::default();
    monitor.cancel();
    let animals = Animals::prove(&Limits::default().monitor(&monitor));
    assert_eq!((animals.status(), animals.proofs().count()), (Status::Unknown, 0));
    assert_eq!(json!(animals)["open"], json!([]));
    assert!(animals.to_string().contains("The rest is unknown: the search was interrupted."));
}
