//! Cuts an explanation into the parts that both games' checkers read.

use std::fmt::Display;

use anyhow::{Context, Result};

pub fn sentences(text: &str) -> Result<impl Iterator<Item = &str>> {
    Ok(text.strip_suffix('.').context("no full stop")?.split(". "))
}

pub fn clauses(sentence: &str) -> impl Iterator<Item = &str> {
    sentence
        .split(", ")
        .map(|clause| clause.strip_prefix("AND ").unwrap_or(clause))
}

/// The move that is called better, in words that give no reason.
pub fn better_move(words: &str) -> Option<&str> {
    let (_, rest) = words.split_once(", BUT THERE IS NO SHORT REASON. ")?;
    rest.strip_suffix(" IS BETTER.")
        .or(rest.strip_suffix(" MAY BE BETTER."))
}

/// Whether a sentence gives the judge's view of how the mover stands, which no replay can check.
pub fn is_standing(sentence: &str, mover: impl Display) -> bool {
    let standings = [
        "WAS LOST ALREADY",
        "WAS FAR BEHIND ALREADY",
        "IS STILL FAR AHEAD",
        "CAN STILL FORCE A WIN",
    ];
    standings
        .iter()
        .any(|standing| sentence == format!("{mover} {standing}").to_uppercase())
}
