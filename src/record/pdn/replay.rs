//! Makes a [`Record`] of a [`PdnGame`]: its tree of legal turns, its notes, its tags and its result.

use super::colours::Colours;
use super::game::{Fault, Item, Orientation, PdnGame, Recorded};
use super::readings::{Reading, Readings};
use super::writer::{ENDINGS, NO_RESULT, is_derived, spell_items, write_result};
use crate::game::{Outcome, Rules, Seat};
use crate::record::tags;
use crate::record::tree::{NodeId, Note, Record};

/// A greater number before the first move is no count of moves.
const LAST_FIRST_NUMBER: usize = 1_000_000;

pub struct Replayed<P: Rules> {
    pub record: Record<P>,
    /// By the play if that shows one, and else as the text states it.
    pub result: Option<Outcome>,
    /// What was assumed or set aside in reading the game.
    pub warnings: Vec<Fault>,
}

impl PdnGame {
    pub fn replay<P: Recorded>(&self) -> Result<Replayed<P>, Fault> {
        P::check_kind(self)?;
        let mut readings = Readings::<P>::of_game(self)?;
        readings
            .play(&self.items, Some(self))
            .map_err(|(_, fault)| fault)?;
        if let Some(fault) = &self.fault {
            return Err(Fault {
                turns: readings.turns(),
                ..fault.clone()
            });
        }
        let reading = readings.settle(&self.items)?;
        let mut replayed = Replayed {
            record: Record::new(reading.start),
            result: None,
            warnings: self.warnings.clone(),
        };
        self.report_start(&reading, &mut replayed.warnings);
        let tree = &mut replayed.record.tree;
        if let Some(number) = first_number(&self.items, &reading) {
            tree.number_from(number);
        }
        let mut nodes = vec![NodeId::ROOT];
        for &turn in &reading.turns {
            nodes.push(tree.add(nodes[nodes.len() - 1], turn));
        }
        replayed.attach(&self.items, &reading, &nodes, NodeId::ROOT);
        self.copy_tags(&mut replayed.record, reading.position.outcome().is_some())?;
        self.settle_result(&mut replayed);
        replayed.warnings.sort_by_key(|warning| warning.line);
        Ok(replayed)
    }

    fn report_start<P: Recorded>(&self, reading: &Reading<P>, warnings: &mut Vec<Fault>) {
        if reading.view.is_turned {
            let cause = "the squares are taken to be named from the other end of the board, as only that fits";
            let line = self.first_move().map_or(self.line, |(line, _)| line);
            warnings.push(Fault::new(line, cause));
        }
        let first_turn = self.items.iter().find(|(_, item)| item.is_turn());
        if let Some(tag) = self.tag(tags::FEN)
            && matches!(first_turn, Some((_, Item::Setup(_))))
            && P::read_start(self, &tag.value, tag.line, reading.view) != Ok(reading.start)
        {
            let cause = "this position is not used, since a set-up command follows it";
            warnings.push(Fault::new(tag.line, cause));
        }
    }

    /// Leaves out what the writer works out afresh.
    fn copy_tags<P: Recorded>(
        &self,
        record: &mut Record<P>,
        is_over_by_board: bool,
    ) -> Result<(), Fault> {
        if let Some(tag) = self.tag(tags::TERMINATION) {
            let mut endings = ENDINGS.iter();
            let Some((ending, _)) = endings.find(|(_, name)| name.eq_ignore_ascii_case(&tag.value))
            else {
                let cause = format!("{} is no known {}", tag.value, tags::TERMINATION);
                return Err(Fault::new(tag.line, cause));
            };
            if !is_over_by_board {
                record.ending = Some(*ending);
            }
        }
        for tag in &self.tags {
            if !is_derived::<P>(&tag.name) {
                record.tags.0.push((tag.name.clone(), tag.value.clone()));
            }
        }
        Ok(())
    }

    /// The play is believed first, then the Result tag, then what follows the moves. Each dissent is reported.
    fn settle_result<P: Recorded>(&self, replayed: &mut Replayed<P>) {
        let record = &mut replayed.record;
        let colours = Colours::of(self);
        let stated = colours.stated_results(self);
        let by_play = outcome_by_play(record);
        let first_stated = stated.first().map(|claim| claim.outcome);
        replayed.result = by_play.or(first_stated).or(record.outcome());
        // Such as `0-0`. It is kept as it was written, unless a result takes its place.
        let unread = self.tag(tags::RESULT).filter(|tag| {
            tag.value != NO_RESULT && !stated.iter().any(|claim| claim.written == tag.value)
        });
        let Some(outcome) = replayed.result else {
            match unread {
                Some(tag) if tag.value != "0-0" && tags::is_known(&tag.value) => {
                    let cause = "this is not taken for a result";
                    let warning = Fault::new(tag.line, cause).at(&tag.value);
                    replayed.warnings.push(warning);
                }
                Some(_) => {}
                None => {
                    record.tags.take(tags::RESULT);
                }
            }
            return;
        };
        if by_play.is_some() {
            record.tags.take(tags::RESULT);
        } else {
            record.tags.set(tags::RESULT, write_result(outcome));
        }
        let taken = || match outcome {
            Outcome::Win(seat) => format!("a win for {}", P::seat_in_full(seat)),
            Outcome::Draw => "a draw".to_owned(),
        };
        let overruled = || match stated.first() {
            Some(first) if by_play.is_none() => {
                format!(
                    "this result is not used: line {} gives {}",
                    first.line,
                    taken()
                )
            }
            _ => format!("this result is not used: the play ends in {}", taken()),
        };
        if let Some(tag) = unread.filter(|tag| tags::is_known(&tag.value)) {
            let warning = Fault::new(tag.line, overruled()).at(&tag.value);
            replayed.warnings.push(warning);
        }
        for (index, claim) in stated.iter().enumerate() {
            let cause = if claim.outcome != outcome {
                overruled()
            } else if claim.is_assumed && index == 0 && by_play.is_none() {
                format!(
                    "this is taken as {}, though some call the first player Red",
                    taken()
                )
            } else {
                continue;
            };
            let warning = Fault::new(claim.line, cause).at(claim.written);
            replayed.warnings.push(warning);
        }
    }
}

/// A set-up in which neither side can move, such as an empty board, tells nothing.
fn outcome_by_play<P: Rules>(record: &Record<P>) -> Option<Outcome> {
    let outcome = record.outcome()?;
    let if_passed = record.start().pass().outcome();
    if record.turns().next().is_none() && if_passed.is_some_and(|other| other != outcome) {
        return None;
    }
    Some(outcome)
}

/// The number of the first turn, counted back from the first number that is written.
fn first_number<P: Recorded>(items: &[(usize, Item)], reading: &Reading<P>) -> Option<usize> {
    for (index, (_, item)) in items.iter().enumerate() {
        let found = match item {
            Item::Number { number, .. } => {
                let turns = reading.sources.partition_point(|&source| source < index);
                let second_starts = reading.start.seat_to_move() == Seat::Second;
                number.checked_sub((turns + usize::from(second_starts)) / 2)
            }
            // A problem may have no moves but those of its variations.
            Item::Variation(inner) if reading.turns.is_empty() => first_number(inner, reading),
            _ => continue,
        };
        return found.filter(|number| (1..=LAST_FIRST_NUMBER).contains(number));
    }
    None
}

impl<P: Recorded> Replayed<P> {
    /// Hangs the notes and variations among `items` on a line's nodes: the one that it starts from, then one for
    /// each turn. What stands before the first turn goes to `introduced`, which for the main line is the root.
    fn attach(
        &mut self,
        items: &[(usize, Item)],
        reading: &Reading<P>,
        nodes: &[NodeId],
        introduced: NodeId,
    ) {
        let mut turns = 0;
        for (index, (line, item)) in items.iter().enumerate() {
            if reading.sources.get(turns) == Some(&index) {
                turns += 1;
            }
            let note = match item {
                Item::Note(note) => note.clone(),
                Item::Variation(inner) => {
                    let before = nodes[turns.saturating_sub(1)];
                    match self.add_variation(inner, *line, reading.view, before, nodes[turns]) {
                        Ok(()) => Note::SideLine,
                        Err(mut fault) => {
                            fault.cause += "; its variation is kept as text";
                            self.warnings.push(fault);
                            Note::Unplayable(spell_items(inner))
                        }
                    }
                }
                _ => continue,
            };
            let tree = &mut self.record.tree;
            if turns == 0 && introduced != NodeId::ROOT {
                tree[introduced].introduction.push(note);
            } else {
                tree[nodes[turns]].notes.push(note);
            }
        }
    }

    /// A variation leaves the position `before`, in place of the turn that led to `after`.
    fn add_variation(
        &mut self,
        items: &[(usize, Item)],
        line: usize,
        view: Orientation,
        before: NodeId,
        after: NodeId,
    ) -> Result<(), Fault> {
        let tree = &mut self.record.tree;
        let mut readings = Readings::from(tree[before].position(), view);
        readings.play(items, None).map_err(|(_, fault)| fault)?;
        let reading = readings.settle(items)?;
        let mut turns = &reading.turns[..];
        let mut nodes = vec![before];
        // At the end of a line there is no turn to replace, so a variation from there has to repeat the last.
        if let [first, _, ..] = turns
            && before != after
            && tree[after].turn() == Some(*first)
            && tree[after].next().is_none()
        {
            nodes.push(after);
            turns = &turns[1..];
        }
        let [first, rest @ ..] = turns else {
            return Err(Fault::new(line, "these brackets hold no move"));
        };
        let first = tree.add_side_line(nodes[nodes.len() - 1], *first);
        nodes.push(first);
        for &turn in rest {
            nodes.push(tree.add(nodes[nodes.len() - 1], turn));
        }
        self.attach(items, &reading, &nodes, first);
        Ok(())
    }
}
