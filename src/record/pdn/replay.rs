//! Plays the moves of a [`PdnGame`] by a game's rules, and so makes a tree of them.

use super::game::{Fault, Item, PdnGame, Recorded, StatedResult};
use super::prose;
use super::token::WrittenMove;
use super::writer::{ENDINGS, NO_RESULT, is_derived, spell_items, write_result};
use crate::game::{Outcome, Rules, Turn};
use crate::record::tags::{self, Tags};
use crate::record::tree::{NodeId, Note, Record};

/// Real games keep two or three readings alive at most.
const MOST_READINGS: usize = 64;

/// One way to understand the moves so far. A shortened jump may allow several, until later moves rule some out.
#[derive(Clone)]
struct Reading<P: Recorded> {
    start: P,
    position: P,
    turns: Vec<Turn<P::Move>>,
    /// The index of the item behind each turn.
    sources: Vec<usize>,
}

impl<P: Recorded> Reading<P> {
    fn take(&mut self, turn: Turn<P::Move>, source: usize) {
        self.position = turn.apply(&self.position);
        self.turns.push(turn);
        self.sources.push(source);
    }
}

pub struct Replayed<P: Rules> {
    pub record: Record<P>,
    /// By the play if that shows one, and else as the text states it.
    pub result: Option<Outcome>,
    /// What is wrong with the game, but not so wrong that it cannot be opened.
    pub warnings: Vec<Fault>,
}

impl PdnGame {
    pub fn replay<P: Recorded>(&self) -> Result<Replayed<P>, Fault> {
        P::check_kind(self)?;
        let tagged = self
            .tag(tags::FEN)
            .map(|tag| P::read_start(self, &tag.value, tag.line))
            .transpose()?;
        let readings = follow(&self.items, tagged.unwrap_or_else(P::start), Some(self))?;
        if let Some(fault) = &self.fault {
            return Err(Fault {
                turns: readings[0].turns.len(),
                ..fault.clone()
            });
        }
        let reading = only_reading(&self.items, readings)?;
        let mut replayed = Replayed {
            record: Record::new(reading.start),
            result: None,
            warnings: self.warnings.clone(),
        };
        if let Some(tag) = self
            .tag(tags::FEN)
            .filter(|_| tagged != Some(reading.start))
        {
            replayed.warnings.push(Fault::new(
                tag.line,
                "this position is not used, since a set-up command follows it",
            ));
        }
        let mut nodes = vec![NodeId::ROOT];
        for &turn in &reading.turns {
            nodes.push(replayed.record.tree.add(nodes[nodes.len() - 1], turn));
        }
        replayed.attach(&self.items, &reading.sources, &nodes, true);
        self.copy_tags(&mut replayed.record, reading.position.outcome().is_some())?;
        self.settle_result(&mut replayed);
        replayed.warnings.sort_by_key(|warning| warning.line);
        Ok(replayed)
    }

    /// Leaves out what the writer works out afresh.
    fn copy_tags<P: Recorded>(
        &self,
        record: &mut Record<P>,
        over_by_board: bool,
    ) -> Result<(), Fault> {
        if let Some(tag) = self.tag(tags::TERMINATION) {
            let unknown = || {
                Fault::new(
                    tag.line,
                    format!("{} is no known {}", tag.value, tags::TERMINATION),
                )
            };
            let (ending, _) = ENDINGS
                .iter()
                .find(|(_, name)| name.eq_ignore_ascii_case(&tag.value))
                .ok_or_else(unknown)?;
            record.ending = Some(*ending).filter(|_| !over_by_board);
        }
        let kept = self.tags.iter().filter(|tag| !is_derived::<P>(&tag.name));
        record.tags = Tags(
            kept.map(|tag| (tag.name.clone(), tag.value.clone()))
                .collect(),
        );
        Ok(())
    }

    /// The play is believed first, then the Result tag, then what follows the moves. Each dissent is reported.
    fn settle_result<P: Recorded>(
        &self,
        Replayed {
            record,
            result,
            warnings,
        }: &mut Replayed<P>,
    ) {
        let mut stated = Vec::new();
        for tag in self.tags.iter().filter(|tag| tag.name == tags::RESULT) {
            match prose::read_result(&tag.value) {
                Some(outcome) => stated.push(StatedResult {
                    outcome,
                    written: tag.value.clone(),
                    line: tag.line,
                }),
                None => warnings.extend(Fault::in_prose(&tag.value, tag.line)),
            }
        }
        stated.extend(self.closing_results.iter().cloned());
        // A result that names Red could mean either side, so any other is believed before it.
        stated.sort_by_key(|claim| prose::names_red(&claim.written));
        // A set-up in which neither side can move, such as an empty board, tells nothing.
        let is_void = record.turns().next().is_none()
            && record
                .start()
                .pass()
                .outcome()
                .is_some_and(|other| Some(other) != record.outcome());
        let by_play = record.outcome().filter(|_| !is_void);
        *result = by_play
            .or(stated.first().map(|claim| claim.outcome))
            .or(record.outcome());
        match *result {
            Some(outcome) if by_play.is_none() => {
                record.tags.set(tags::RESULT, write_result(outcome))
            }
            // Such as `0-0`, which is kept as it was written.
            None if self
                .tag(tags::RESULT)
                .is_some_and(|tag| tag.value != NO_RESULT) => {}
            _ => drop(record.tags.take(tags::RESULT)),
        }
        let Some(outcome) = *result else { return };
        let taken = || match outcome {
            Outcome::Win(seat) => format!("a win for {}", P::seat_in_full(seat)),
            Outcome::Draw => "a draw".to_owned(),
        };
        for (index, claim) in stated.iter().enumerate() {
            let cause = match by_play {
                None if index == 0 && prose::names_red(&claim.written) => {
                    format!(
                        "this is taken as {}, though some call the first player Red",
                        taken()
                    )
                }
                _ if claim.outcome == outcome => continue,
                Some(_) => format!("this result is not used: the play ends in {}", taken()),
                None => format!(
                    "this result is not used: line {} gives {}",
                    stated[0].line,
                    taken()
                ),
            };
            warnings.push(Fault::new(claim.line, cause).at(&claim.written));
        }
    }
}

impl<P: Recorded> Replayed<P> {
    /// Hangs the notes and variations among `items` on a line's nodes: the one that it starts from, then one for
    /// each of `sources`.
    fn attach(
        &mut self,
        items: &[(usize, Item)],
        sources: &[usize],
        nodes: &[NodeId],
        is_main_line: bool,
    ) {
        for (index, (line, item)) in items.iter().enumerate() {
            let turns = sources.partition_point(|&source| source <= index);
            let introduces = turns == 0 && !is_main_line;
            let note = match item {
                Item::Note(note) => note.clone(),
                Item::Variation(inner) => {
                    match self.add_variation(
                        inner,
                        *line,
                        nodes[turns.saturating_sub(1)],
                        nodes[turns],
                    ) {
                        Ok(()) => Note::SideLine,
                        Err(fault) => {
                            self.warnings.push(Fault {
                                cause: format!("{}; its variation is kept as text", fault.cause),
                                ..fault
                            });
                            Note::Unplayable(spell_items(inner))
                        }
                    }
                }
                _ => continue,
            };
            let node = &mut self.record.tree[nodes[turns + usize::from(introduces)]];
            if introduces {
                &mut node.introduction
            } else {
                &mut node.notes
            }
            .push(note);
        }
    }

    /// A variation leaves the position `before`, in place of the turn that led to `after`.
    fn add_variation(
        &mut self,
        items: &[(usize, Item)],
        line: usize,
        before: NodeId,
        after: NodeId,
    ) -> Result<(), Fault> {
        let tree = &mut self.record.tree;
        let reading = only_reading(items, follow(items, tree[before].position(), None)?)?;
        let (&first, rest) = reading
            .turns
            .split_first()
            .ok_or_else(|| Fault::new(line, "these brackets hold no move"))?;
        // At the end of a line there is no turn to replace, so a variation from there has to repeat the last.
        let is_repeat = before != after
            && tree[after].turn() == Some(first)
            && !rest.is_empty()
            && tree[after].next().is_none();
        let mut nodes = vec![
            before,
            if is_repeat {
                after
            } else {
                tree.add_side_line(before, first)
            },
        ];
        for &turn in rest {
            let last = nodes[nodes.len() - 1];
            nodes.push(if last == after {
                tree.add_side_line(last, turn)
            } else {
                tree.add(last, turn)
            });
        }
        self.attach(items, &reading.sources, &nodes, false);
        Ok(())
    }
}

/// Every way to play the turns among `items`. Only the main line, whose `game` is given, may begin with a set-up.
fn follow<P: Recorded>(
    items: &[(usize, Item)],
    start: P,
    game: Option<&PdnGame>,
) -> Result<Vec<Reading<P>>, Fault> {
    let mut readings = vec![Reading {
        start,
        position: start,
        turns: Vec::new(),
        sources: Vec::new(),
    }];
    // The first item that is not a later part of a jump already played.
    let mut unplayed = 0;
    for (index, (line, item)) in items.iter().enumerate() {
        let turns = readings[0].turns.len();
        let fault = |cause: String| Fault {
            turns,
            ..Fault::new(*line, cause)
        };
        match item {
            Item::Note(_) | Item::Variation(_) | Item::Numbering(_) => {}
            Item::Move(_) if index < unplayed => {}
            Item::Move(written) => {
                let joined = jump_in_parts(&readings, written, &items[index + 1..]);
                unplayed = index + 1 + joined.as_ref().map_or(0, |(_, items_taken)| *items_taken);
                let written = joined.as_ref().map_or(written, |(whole, _)| whole);
                advance(&mut readings, index, |position| {
                    turns_written(position, written)
                })
                .map_err(|cause| fault(cause).at(written))?;
            }
            Item::Pass => {
                advance(&mut readings, index, pass).map_err(|cause| fault(cause).at("pass"))?
            }
            Item::Setup(text) => {
                let first = &mut readings[0];
                let passes = first
                    .position
                    .read_setup(text)
                    .is_ok_and(|set_up| set_up == first.position.pass());
                if let Some(game) = game.filter(|_| turns == 0 && !passes) {
                    first.start = P::read_start(game, text, *line)?;
                    first.position = first.start;
                } else {
                    set_up(&mut readings, index, text).map_err(fault)?;
                }
            }
        }
        if readings.len() > MOST_READINGS {
            return Err(ambiguity(items, &readings));
        }
    }
    Ok(readings)
}

/// The legal jump that `first` begins, if its other parts are among the `later` items, and how many items it takes.
fn jump_in_parts<P: Recorded>(
    readings: &[Reading<P>],
    first: &WrittenMove,
    later: &[(usize, Item)],
) -> Option<(WrittenMove, usize)> {
    let mut whole: Option<(WrittenMove, usize)> = None;
    for (index, (_, item)) in later
        .iter()
        .enumerate()
        .filter(|(_, (_, item))| item.is_turn())
    {
        let Item::Move(part) = item else { break };
        let Some(joined) = whole
            .as_ref()
            .map_or(first, |(so_far, _)| so_far)
            .joined_to(part)
        else {
            break;
        };
        whole = Some((joined, index + 1));
    }
    whole.filter(|(joined, _)| {
        readings
            .iter()
            .any(|reading| reading.position.read_move(joined).is_ok())
    })
}

fn only_reading<P: Recorded>(
    items: &[(usize, Item)],
    mut readings: Vec<Reading<P>>,
) -> Result<Reading<P>, Fault> {
    if readings.len() > 1 {
        Err(ambiguity(items, &readings))
    } else {
        Ok(readings.swap_remove(0))
    }
}

fn ambiguity<P: Recorded>(items: &[(usize, Item)], readings: &[Reading<P>]) -> Fault {
    let first = &readings[0];
    let parting = |other: &Reading<P>| {
        first
            .turns
            .iter()
            .zip(&other.turns)
            .position(|(one, other)| one != other)
    };
    let turns = readings
        .iter()
        .filter_map(parting)
        .min()
        .unwrap_or_default();
    let mut choices: Vec<String> = readings
        .iter()
        .map(|reading| reading.turns[turns].to_string())
        .collect();
    choices.sort();
    choices.dedup();
    let (line, item) = &items[first.sources[turns]];
    let cause = format!(
        "ambiguous: it may be {}, and no later move tells which",
        choices.join(" or ")
    );
    let fault = Fault {
        turns,
        ..Fault::new(*line, cause)
    };
    if let Item::Move(written) = item {
        fault.at(written)
    } else {
        fault
    }
}

type Choices<P> = Result<Vec<Turn<<P as Rules>::Move>>, String>;

/// Within a game, a set-up may only repeat the position or hand the move over.
fn set_up<P: Recorded>(
    readings: &mut Vec<Reading<P>>,
    source: usize,
    text: &str,
) -> Result<(), String> {
    let repeats = |reading: &Reading<P>| reading.position.read_setup(text) == Ok(reading.position);
    if readings.iter().any(repeats) {
        readings.retain(repeats);
        return Ok(());
    }
    advance(readings, source, |position| {
        match position.read_setup(text)? {
            set_up if set_up == position.pass() => pass(position),
            _ => Err(
                "a set-up within a game may change the side to move, but not the board".to_owned(),
            ),
        }
    })
}

fn pass<P: Recorded>(position: &P) -> Choices<P> {
    check_not_over(position).map(|()| vec![Turn::Pass])
}

fn turns_written<P: Recorded>(position: &P, written: &WrittenMove) -> Choices<P> {
    match position.read_move(written) {
        Ok(moves) => Ok(moves.into_iter().map(Turn::Move).collect()),
        Err(cause) => check_not_over(position).and(Err(cause)),
    }
}

fn check_not_over<P: Recorded>(position: &P) -> Result<(), String> {
    position
        .outcome()
        .map_or(Ok(()), |_| Err("the game is already over".to_owned()))
}

/// Carries each reading on by every turn that it allows. Fails if none is left, with the first one's reason.
fn advance<P: Recorded>(
    readings: &mut Vec<Reading<P>>,
    source: usize,
    choices: impl Fn(&P) -> Choices<P>,
) -> Result<(), String> {
    let mut reason = None;
    let mut forks = Vec::new();
    readings.retain_mut(|reading| {
        let mut turns = choices(&reading.position).unwrap_or_else(|cause| {
            reason.get_or_insert(cause);
            Vec::new()
        });
        let Some(last) = turns.pop() else {
            return false;
        };
        for turn in turns {
            let mut fork = reading.clone();
            fork.take(turn, source);
            forks.push(fork);
        }
        reading.take(last, source);
        true
    });
    readings.append(&mut forks);
    if readings.is_empty() {
        Err(reason.unwrap_or_default())
    } else {
        Ok(())
    }
}
