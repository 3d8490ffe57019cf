//! Writes a review into a game's tree, for `PM` and for `pqs analyse --out`.
//!
//! ```text
//! 2... 19-16? {mistake, +84; better 22-18} (2... 22-18 3. 15x22) 3. 9-13 (3. 11x20 {punishes 19-16} 22-18)
//! ```
//!
//! A later review knows these comments by their form, and replaces them. A mark belongs to the review only if its
//! comment stands with it: beside a person's mark the review adds none, and its comment begins with `pqs:`. No move
//! is ever removed, since a person may have played the same.

use super::wording::is_brief_form;
use super::{Form, Judgement, Review, SideNames, Verdict, worded};
use crate::game::{Rules, Turn};
use crate::record::tree::Tree;
use crate::record::{NodeId, Note};

const BESIDE_A_MARK: &str = "pqs: ";
const PUNISHES: &str = "punishes ";

/// The words of each verdict that a release has written, and the marks that can go with them.
const VERDICTS: [(&str, &[&str]); 8] = [
    ("inaccuracy", &["?!"]),
    ("mistake", &["?"]),
    ("blunder", &["??"]),
    ("lets a forced win in", &["?!", "?", "??"]),
    ("lets a forced win slip", &["??"]),
    ("lets a forced win slip, and lets one in", &["??"]),
    ("may let a forced win slip", &["?!"]),
    ("loses", &[]),
];

impl<P: Rules> Review<P> {
    /// `tree` is the reviewed record's, or the one that this was copied from.
    pub fn annotate(&self, tree: &mut Tree<P>, names: SideNames) {
        for (turn, judgement) in self.judgements().iter().enumerate() {
            let node = self.node(turn + 1);
            let earlier_best = replace_verdict(&mut tree[node].notes, judgement, names);
            forget_punishment(tree, node, judgement.played);
            if !judgement.verdict.is_refused() {
                continue;
            }
            if earlier_best != judgement.best.first_move().map(|best| best.to_string()) {
                tree.merge_line(self.node(turn), judgement.best.shown());
            }
            let reply_made = self.judgements().get(turn + 1).map(|next| next.played);
            add_punishment(tree, node, judgement, reply_made);
        }
        if self.turns() == 0 {
            self.annotate_problem(tree, names);
        }
    }

    /// A record with no moves gets its value and its best line.
    fn annotate_problem(&self, tree: &mut Tree<P>, names: SideNames) {
        let advice = self.last_advice();
        if advice.moves.is_empty() || tree[NodeId::ROOT].children().next().is_some() {
            return;
        }
        let seat = self.record.start().seat_to_move();
        let value = Note::Comment(worded(advice.value, seat, names, Form::Brief));
        let notes = &mut tree[NodeId::ROOT].notes;
        if !notes.contains(&value) {
            notes.push(value);
        }
        tree.merge_line(NodeId::ROOT, advice.shown());
    }
}

/// Gives the move that the earlier verdict preferred.
fn replace_verdict<P: Rules>(
    notes: &mut Vec<Note>,
    judgement: &Judgement<P>,
    names: SideNames,
) -> Option<String> {
    let mut earlier_best = None;
    let mut own_marks = Vec::new();
    notes.retain(|note| match read_verdict(note, names) {
        Some(earlier) => {
            own_marks.extend(earlier.marks);
            earlier_best = Some(earlier.best);
            false
        }
        None => true,
    });
    let own_mark = notes
        .iter()
        .position(|note| matches!(note, Note::Glyph(mark) if own_marks.contains(&mark.as_str())));
    if let Some(place) = own_mark {
        notes.remove(place);
    }

    let (Some(words), Some(best)) = (judgement.words(), judgement.best.first_move()) else {
        return earlier_best;
    };
    let is_marked = notes.iter().any(|note| matches!(note, Note::Glyph(_)));
    if !is_marked && let Some(severity) = judgement.severity() {
        notes.insert(0, Note::Glyph(severity.mark().to_owned()));
    }
    let voice = if is_marked { BESIDE_A_MARK } else { "" };
    let seat = judgement.position.seat_to_move();
    let value = worded(judgement.value, seat, names, Form::Brief);
    let advice = match judgement.verdict {
        Verdict::Loses => "try",
        _ => "better",
    };
    // A person's comments come first, and a side line after its verdict.
    let last_words = notes.iter().rposition(|note| *note != Note::SideLine);
    notes.insert(
        last_words.map_or(0, |place| place + 1),
        Note::Comment(format!("{voice}{words}, {value}; {advice} {best}")),
    );
    earlier_best
}

struct EarlierVerdict {
    /// Those that it may have put on the move.
    marks: &'static [&'static str],
    best: String,
}

fn read_verdict(note: &Note, names: SideNames) -> Option<EarlierVerdict> {
    let text = on_one_line(note)?;
    let verdict = text.strip_prefix(BESIDE_A_MARK);
    let has_own_mark = verdict.is_none();
    let (verdict, advice) = verdict.unwrap_or(&text).split_once("; ")?;
    let (words, value) = verdict.rsplit_once(", ")?;
    let (_, marks) = VERDICTS.into_iter().find(|(known, _)| *known == words)?;
    let best = advice
        .strip_prefix("better ")
        .or(advice.strip_prefix("try "))?;
    let is_move = best.split('-').all(|number| number.parse::<u8>().is_ok());
    (is_move && is_brief_form(value, names)).then(|| EarlierVerdict {
        marks: if has_own_mark { marks } else { &[] },
        best: best.to_owned(),
    })
}

/// A comment's text, however a file has wrapped it.
fn on_one_line(note: &Note) -> Option<String> {
    let Note::Comment(text) = note else {
        return None;
    };
    Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn forget_punishment<P: Rules>(tree: &mut Tree<P>, node: NodeId, played: Turn<P::Move>) {
    let words = Some(format!("{PUNISHES}{played}"));
    let replies: Vec<NodeId> = tree[node].children().collect();
    for reply in replies {
        tree[reply].notes.retain(|note| on_one_line(note) != words);
    }
}

/// The punishment becomes a side line, unless the game itself goes on with it.
fn add_punishment<P: Rules>(
    tree: &mut Tree<P>,
    node: NodeId,
    judgement: &Judgement<P>,
    reply_made: Option<Turn<P::Move>>,
) {
    let line = judgement.shown_reply();
    let Some(first) = line.first().copied().map(Turn::Move) else {
        return;
    };
    if reply_made == Some(first) {
        return;
    }
    tree.merge_line(node, line);
    // A move that only lets a lead go has nothing to be punished for.
    let is_behind = judgement.value.is_some_and(|value| value.score < 0);
    if is_behind && let Some(reply) = tree.child_by(node, first) {
        let words = Note::Comment(format!("{PUNISHES}{}", judgement.played));
        tree[reply].notes.push(words);
    }
}
