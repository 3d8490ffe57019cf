//! Holds what we write to the grammar that PDN 3.0 sets for writers. The check shares no code with our reader.

use proptest::prelude::*;

use super::game;
use crate::checkers::Position;
use crate::record::pdn::testing::any_record;
use crate::testing::seeded;

/// What is left when a part is taken off the start of the text, if it is there.
type Rest<'a> = Option<&'a str>;

fn one_or_more(text: &str, belongs: fn(char) -> bool) -> Rest<'_> {
    let rest = text.trim_start_matches(belongs);
    (rest.len() < text.len()).then_some(rest)
}

fn digits(text: &str) -> Rest<'_> {
    one_or_more(text, |digit| digit.is_ascii_digit())
}

fn square(text: &str) -> Rest<'_> {
    digits(text).filter(|rest| text.len() - rest.len() <= 2 && !text.starts_with('0'))
}

fn tag(text: &str) -> Rest<'_> {
    let name = text.strip_prefix('[')?;
    name.strip_prefix(|first: char| first.is_ascii_uppercase())?;
    let rest = one_or_more(name, |next| next.is_ascii_alphanumeric() || next == '_')?;
    let value = rest.trim_start().strip_prefix('"')?;
    // The one escape is a backslash before a quote.
    let mut quotes = value.match_indices('"');
    let (end, _) = quotes.find(|(at, _)| !value[..*at].ends_with('\\'))?;
    value[end + 1..].strip_prefix(']')
}

fn numbered_move(text: &str) -> Rest<'_> {
    let dots = digits(text)?;
    let number = dots.strip_prefix("...").or(dots.strip_prefix('.'));
    let mut rest = square(number.map_or(text, str::trim_start))?;
    if let Some(step) = rest.strip_prefix('-') {
        rest = square(step)?;
    } else {
        rest = square(rest.strip_prefix('x')?)?;
        while let Some(jump) = rest.strip_prefix('x') {
            rest = square(jump)?;
        }
    }
    Some(rest.trim_start_matches(['!', '?']))
}

fn element(text: &str) -> Rest<'_> {
    let inside = text.get(1..)?;
    match text.chars().next()? {
        '{' => Some(inside.split_once('}')?.1),
        '/' => Some(inside.split_once('/')?.1),
        '$' => digits(inside),
        '(' => all_of(element(inside)?.trim_start(), element).strip_prefix(')'),
        _ => numbered_move(text),
    }
}

fn all_of(mut text: &str, part: fn(&str) -> Rest<'_>) -> &str {
    while let Some(rest) = part(text) {
        text = rest.trim_start();
    }
    text
}

/// The text from where one game leaves the grammar.
pub fn fault_in(text: &str) -> Option<&str> {
    let rest = all_of(all_of(text, tag), element);
    (rest != "*\n" || rest == text).then_some(rest)
}

#[test]
fn the_check_refuses_what_only_readers_must_take() {
    for moves in [
        "11-15 1-0\n",
        "11-15 -- *\n",
        "09-13 *\n",
        "2-9-18 *\n",
        "11-15 ! *\n",
        "11-15 () *\n",
        "11-15 (1. {c} 9-13) *\n",
        "[event \"a\"] *\n",
        "[Event \"C:\\\\\"]\n*\n",
    ] {
        assert!(fault_in(moves).is_some(), "{moves}");
    }
}

#[test]
fn a_variation_that_cannot_be_played_is_written_as_a_comment() {
    let record = game("1. 9-13 (1. 9-18-3 {no such move} pass (00-07)) 22-18 *");
    let text = record.to_text();
    let comment = "{Unplayable variation: 1. 9-18-3 (no such move) pass (0-7)}";
    assert!(text.contains(comment), "{text}");
    assert_eq!(fault_in(&text), None);
    assert_eq!(game(&text), record);
}

#[test]
fn a_backslash_is_written_once_and_read_from_earlier_files_where_it_is_doubled() {
    for (earlier, value, written) in [
        (r"C:\\games\\new", r"C:\games\new", r"C:\games\new"),
        (r"C:\\", r"C:\", r"C:\ "),
        (r"\\\\host", r"\\host", r"\\\host"),
    ] {
        let record = game(&format!("[Site \"{earlier}\"] *"));
        assert_eq!(record.tags.get("Site"), Some(value));
        let text = record.to_text();
        assert!(
            text.starts_with(&format!("[Site \"{written}\"]\n")),
            "{text}"
        );
        assert_eq!(game(&text).tags.get("Site"), Some(value));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn what_is_written_keeps_to_the_grammar(record in any_record::<Position>()) {
        let text = record.to_text();
        prop_assert_eq!(fault_in(&text), None);
    }
}
