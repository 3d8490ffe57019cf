//! Helps each game to test its records.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::comment::on_one_line;
use super::{Fault, PdnReader, Recorded};
use crate::game::{Ending, Turn};
use crate::record::{NodeId, Note, Record};

pub fn read_all<P: Recorded>(bytes: &[u8]) -> Vec<Result<Record<P>, Fault>> {
    PdnReader::of::<P>(bytes)
        .map_while(Result::ok)
        .map(|game| Ok(game.replay()?.record))
        .collect()
}

#[track_caller]
pub fn read_one<P: Recorded>(text: &str) -> Result<Record<P>, Fault> {
    let mut games = read_all(text.as_bytes());
    assert_eq!(games.len(), 1, "{text}");
    games.remove(0)
}

/// Whatever was read must be written as the same game, and from then on as the same text.
pub fn check_rewriting<P: Recorded>(record: &Record<P>) {
    let text = record.to_text();
    let again = read_one::<P>(&text).unwrap_or_else(|fault| panic!("{fault} in {text}"));
    assert!(again.positions().eq(record.positions()), "{text}");
    assert_eq!(again.to_text(), text);
}

/// A tree must be read back with the same turns, notes and order of side lines, and with nothing assumed.
pub fn check_reading_back<P: Recorded>(record: &Record<P>) {
    let text = record.to_text();
    let games: Vec<_> = PdnReader::of::<P>(text.as_bytes()).collect();
    let [Ok(pdn)] = &games[..] else {
        panic!("not one game: {text}");
    };
    let again = pdn
        .replay::<P>()
        .unwrap_or_else(|fault| panic!("{fault} in {text}"));
    assert_eq!(again.warnings, [], "{text}");
    for (read, written) in outline(&again.record).iter().zip(&outline(record)) {
        assert_eq!(read, written, "{text}");
    }
}

/// Each turn of a tree with its depth in side lines and its notes, in an order that is free of the nodes' ids.
pub fn outline<P: Recorded>(record: &Record<P>) -> Vec<String> {
    let mut outline = Vec::new();
    let mut waiting = vec![(NodeId::ROOT, 0)];
    while let Some((id, depth)) = waiting.pop() {
        let node = &record.tree[id];
        let notes: Vec<&Note> = node
            .notes
            .iter()
            .filter(|note| **note != Note::SideLine)
            .collect();
        outline.push(format!(
            "{depth} {:?} {} {:?} {notes:?}",
            node.turn(),
            node.position(),
            node.introduction
        ));
        waiting.extend(node.next().map(|next| (next, depth)));
        waiting.extend(node.side_lines().iter().map(|&first| (first, depth + 1)));
    }
    let first_number = record.tree.book_number(0);
    outline.push(format!(
        "{:?} {:?} {first_number}",
        record.tags, record.ending
    ));
    outline
}

/// Random play, with passes, side lines, notes and awkward tags. Its first turns become a set-up, and any of its
/// lines may become the main one, up to any turn.
pub fn any_record<P: Recorded>() -> impl Strategy<Value = Record<P>> {
    let choice = prop::option::weighted(0.95, any::<Index>());
    let branch = prop::option::weighted(0.1, (any::<Index>(), prop::option::of(any_comment())));
    let turn = (choice, branch, prop::option::weighted(0.2, any_notes()));
    let tags = vec(
        (select(&["Event", "Black", "Annotator"][..]), any_text()),
        0..3,
    );
    let endings = select(
        &[
            Ending::Resignation,
            Ending::Agreement,
            Ending::Repetition,
            Ending::FortyMoves,
        ][..],
    );
    let skipped = prop_oneof![Just(0), 0..60usize];
    let shape = (skipped, 1..200usize, prop::option::of(any::<Index>()));
    (vec(turn, 0..150), shape, tags, prop::option::of(endings)).prop_map(
        |(turns, (skipped, first_number, promoted), tags, ending)| {
            let mut record = Record::new(P::start());
            let mut nodes = vec![NodeId::ROOT];
            for (index, (choice, branch, notes)) in turns.into_iter().enumerate() {
                let parent = match &branch {
                    Some((place, _)) => *place.get(&nodes),
                    None => nodes[nodes.len() - 1],
                };
                let position = record.tree[parent].position();
                let moves = position.legal_moves();
                if moves.is_empty() {
                    continue;
                }
                let turn = choice.map_or(Turn::Pass, |choice| Turn::Move(*choice.get(&moves)));
                if index < skipped {
                    record = Record::new(turn.apply(&position));
                } else if record.tree.child_by(parent, turn).is_none() {
                    let tree = &mut record.tree;
                    let node = match branch {
                        Some((_, introduction)) => {
                            let first = tree.add_side_line(parent, turn);
                            tree[first].introduction.extend(introduction);
                            first
                        }
                        None => tree.add(parent, turn),
                    };
                    tree[node].notes = notes.unwrap_or_default();
                    nodes.push(node);
                }
            }
            if let Some(end) = promoted {
                record.tree.promote(*end.get(&nodes));
            }
            // Only a move carries a number.
            if matches!(record.turns().next(), Some(Turn::Move(_))) {
                record.tree.number_from(first_number);
            }
            for (name, value) in tags.iter() {
                record.tags.set(name, value.replace('\n', " ").trim());
            }
            Record {
                ending: ending.filter(|_| record.outcome().is_none()),
                ..record
            }
        },
    )
}

fn any_comment() -> impl Strategy<Value = Note> {
    any_text().prop_map(|text| Note::Comment(on_one_line(&format!("{text} a"))))
}

fn any_notes() -> impl Strategy<Value = Vec<Note>> {
    let variation = Note::Unplayable("3... 44-20! (3... 22x15 (or 1-0) $4) 4. 1-5".to_owned());
    vec(
        prop_oneof![
            any_comment(),
            Just(Note::Glyph("$14".to_owned())),
            Just(variation)
        ],
        1..3,
    )
}

fn any_text() -> impl Strategy<Value = String> {
    const PIECES: [&str; 22] = [
        " ",
        " ",
        "word",
        "11-15",
        "1-0",
        "*",
        "\"",
        "\\",
        "]",
        "[Event \"x\"]",
        "{",
        "(",
        ")",
        "%",
        "é高",
        "}",
        "&#125;",
        "&#38;",
        ";",
        "Game 2",
        "\n",
        "”",
    ];
    vec(select(&PIECES[..]), 0..40).prop_map(|pieces| pieces.concat())
}
