//! Helps each game to test its records.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::game::tidy_comment;
use super::{Fault, PdnReader, Recorded};
use crate::game::{Ending, Turn};
use crate::record::{NodeId, Note, Record};

pub fn read_all<P: Recorded>(bytes: &[u8]) -> Vec<Result<Record<P>, Fault>> {
    PdnReader::new(bytes)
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
            "{depth} {:?} {} {notes:?}",
            node.turn(),
            node.position()
        ));
        waiting.extend(node.next().map(|next| (next, depth)));
        waiting.extend(node.side_lines().iter().map(|&first| (first, depth + 1)));
    }
    outline.push(format!("{:?} {:?}", record.tags, record.ending));
    outline
}

/// Random play, with passes, side lines, notes and awkward tags. Its first turns become a set-up.
pub fn any_record<P: Recorded>() -> impl Strategy<Value = Record<P>> {
    let choice = prop::option::weighted(0.95, any::<Index>());
    let branch = prop::option::weighted(0.05, any::<Index>());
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
    (vec(turn, 0..150), skipped, tags, prop::option::of(endings)).prop_map(
        |(turns, skipped, tags, ending)| {
            let mut record = Record::new(P::start());
            let mut nodes = vec![NodeId::ROOT];
            for (index, (choice, branch, notes)) in turns.into_iter().enumerate() {
                let parent = branch.map_or(nodes[nodes.len() - 1], |branch| *branch.get(&nodes));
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
                    let node = if branch.is_some() {
                        tree.add_side_line(parent, turn)
                    } else {
                        tree.add(parent, turn)
                    };
                    tree[node].notes = notes.unwrap_or_default();
                    nodes.push(node);
                }
            }
            for (name, value) in tags.iter() {
                record.tags.set(name, value.trim());
            }
            Record {
                ending: ending.filter(|_| record.outcome().is_none()),
                ..record
            }
        },
    )
}

fn any_notes() -> impl Strategy<Value = Vec<Note>> {
    let comment = any_text().prop_map(|text| Note::Comment(tidy_comment(&format!("a {text}"))));
    let variation = Note::Unplayable("3... 44-20! (3... 22x15 {or 1-0} $4) 4. 1-5".to_owned());
    vec(
        prop_oneof![
            comment,
            Just(Note::Glyph("$14".to_owned())),
            Just(variation)
        ],
        1..3,
    )
}

fn any_text() -> impl Strategy<Value = String> {
    const PIECES: [&str; 16] = [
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
        "”",
    ];
    vec(select(&PIECES[..]), 0..40).prop_map(|pieces| pieces.concat())
}
