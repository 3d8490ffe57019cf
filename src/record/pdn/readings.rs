//! Plays written turns by a game's rules. Where a turn may mean several things, each is followed until later turns
//! rule it out.

use super::game::{Fault, Item, Orientation, PdnGame, Recorded, WrittenMove};
use crate::game::{Rules, Turn};
use crate::record::tags;

/// Real games keep two or three readings alive at most.
const MOST_READINGS: usize = 64;

/// One way to understand the turns so far. A shortened jump or lettered squares may allow several.
#[derive(Clone)]
pub struct Reading<P: Recorded> {
    pub view: Orientation,
    pub start: P,
    pub position: P,
    pub turns: Vec<Turn<P::Move>>,
    /// The index of the item behind each turn.
    pub sources: Vec<usize>,
}

impl<P: Recorded> Reading<P> {
    fn new(start: P, view: Orientation) -> Self {
        Self {
            view,
            start,
            position: start,
            turns: Vec::new(),
            sources: Vec::new(),
        }
    }

    fn take(&mut self, turn: Turn<P::Move>, source: usize) {
        self.position = turn.apply(&self.position);
        self.turns.push(turn);
        self.sources.push(source);
    }
}

/// A position of either game, for the tidying step to try turns in.
pub trait Referee: Send {
    /// How many of these turns can be played, and a referee for what follows. If one cannot, none can after it.
    fn after(&self, turns: &[(usize, Item)]) -> (usize, Box<dyn Referee>);
}

/// All the readings that are still possible.
pub struct Readings<P: Recorded>(Vec<Reading<P>>);

impl<P: Recorded> Default for Readings<P> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<P: Recorded> Referee for Readings<P> {
    fn after(&self, turns: &[(usize, Item)]) -> (usize, Box<dyn Referee>) {
        let afresh = |reading: &Reading<P>| Reading::new(reading.position, reading.view);
        let mut readings = Self(self.0.iter().map(afresh).collect());
        if readings.0.is_empty() {
            return (0, Box::new(readings));
        }
        match readings.play(turns, None) {
            Ok(()) => (turns.len(), Box::new(readings)),
            Err((index, _)) => (index, Box::new(Self::default())),
        }
    }
}

type Choices<P> = Result<Vec<Turn<<P as Rules>::Move>>, String>;

impl<P: Recorded> Readings<P> {
    pub fn from(position: P, view: Orientation) -> Self {
        Self(vec![Reading::new(position, view)])
    }

    /// Before the game's first turn.
    pub fn of_game(pdn: &PdnGame) -> Result<Self, Fault> {
        let views = P::views(pdn).into_iter();
        let mut readings = Self(views.map(|view| Reading::new(P::start(), view)).collect());
        if let Some(tag) = pdn.tag(tags::FEN) {
            readings.start_from(pdn, &tag.value, tag.line)?;
        }
        Ok(readings)
    }

    pub fn turns(&self) -> usize {
        self.0[0].turns.len()
    }

    /// Only the main line, whose `game` is given, may begin with a set-up. A fault comes with its item's index.
    pub fn play(
        &mut self,
        items: &[(usize, Item)],
        game: Option<&PdnGame>,
    ) -> Result<(), (usize, Fault)> {
        let mut index = 0;
        while index < items.len() {
            let turns = self.turns();
            let taken = self
                .play_item(items, index, game)
                .map_err(|fault| (index, Fault { turns, ..fault }))?;
            if self.0.len() > MOST_READINGS {
                return Err((index, self.ambiguity(items)));
            }
            index += taken;
        }
        Ok(())
    }

    /// The one reading that is left. Where the board may be either way up, the usual way is taken.
    pub fn settle(mut self, items: &[(usize, Item)]) -> Result<Reading<P>, Fault> {
        if self.0.iter().any(|reading| !reading.view.is_turned) {
            self.0.retain(|reading| !reading.view.is_turned);
        }
        if self.0.len() > 1 {
            return Err(self.ambiguity(items));
        }
        Ok(self.0.swap_remove(0))
    }

    /// Gives how many items it took, which is more than one for a jump in parts.
    fn play_item(
        &mut self,
        items: &[(usize, Item)],
        index: usize,
        game: Option<&PdnGame>,
    ) -> Result<usize, Fault> {
        let (line, item) = &items[index];
        let fault = |cause| Fault::new(*line, cause);
        match item {
            Item::Note(_) | Item::Variation(_) | Item::Number { .. } => {}
            Item::Move(written) => {
                let joined = self.jump_in_parts(written, &items[index + 1..]);
                let (written, parts) = joined.unwrap_or_else(|| (written.clone(), 0));
                self.advance(index, |reading| moves(reading, &written))
                    .map_err(|cause| fault(cause).at(&written))?;
                return Ok(1 + parts);
            }
            Item::Pass => self
                .advance(index, pass)
                .map_err(|cause| fault(cause).at("pass"))?,
            Item::Setup(text) => {
                let passes = |reading: &Reading<P>| {
                    reading.position.read_setup(text, reading.view) == Ok(reading.position.pass())
                };
                match game {
                    Some(game) if self.turns() == 0 && !self.0.iter().any(passes) => {
                        self.start_from(game, text, *line)?;
                    }
                    _ => self.set_up(index, text).map_err(fault)?,
                }
            }
        }
        Ok(1)
    }

    fn start_from(&mut self, pdn: &PdnGame, text: &str, line: usize) -> Result<(), Fault> {
        let mut first_fault = None;
        for Reading { view, .. } in std::mem::take(&mut self.0) {
            match P::read_start(pdn, text, line, view) {
                Ok(start) => self.0.push(Reading::new(start, view)),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        match first_fault {
            Some(fault) if self.0.is_empty() => Err(fault),
            _ => Ok(()),
        }
    }

    /// Within a game, a set-up may only repeat the position or hand the move over.
    fn set_up(&mut self, source: usize, text: &str) -> Result<(), String> {
        let read = |reading: &Reading<P>| reading.position.read_setup(text, reading.view);
        let repeats = |reading: &Reading<P>| read(reading) == Ok(reading.position);
        if self.0.iter().any(repeats) {
            self.0.retain(repeats);
            return Ok(());
        }
        self.advance(source, |reading| {
            if read(reading)? != reading.position.pass() {
                let cause = "a set-up within a game may change the side to move, but not the board";
                return Err(cause.to_owned());
            }
            pass(reading)
        })
    }

    /// The legal jump that `first` begins, if its other parts are among the `later` items, and how many of those it
    /// takes. Some sites write each step of a jump apart.
    fn jump_in_parts(
        &self,
        first: &WrittenMove,
        later: &[(usize, Item)],
    ) -> Option<(WrittenMove, usize)> {
        let mut whole = first.clone();
        let mut taken = 0;
        for (index, (_, item)) in later.iter().enumerate() {
            match item {
                Item::Move(part) if whole.numbers.last() == part.numbers.first() => {
                    let steps = &part.numbers[1..];
                    whole.numbers.try_extend_from_slice(steps).ok()?;
                    taken = index + 1;
                }
                _ if item.is_turn() => break,
                _ => {}
            }
        }
        if taken == 0 || self.0.iter().all(|reading| moves(reading, &whole).is_err()) {
            return None;
        }
        Some((whole, taken))
    }

    /// Carries each reading on by every turn that it allows. Fails if none is left, with the first one's reason.
    fn advance(
        &mut self,
        source: usize,
        choices: impl Fn(&Reading<P>) -> Choices<P>,
    ) -> Result<(), String> {
        let mut reason = None;
        let mut forks = Vec::new();
        self.0.retain_mut(|reading| {
            let mut turns = choices(reading).unwrap_or_else(|cause| {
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
        self.0.append(&mut forks);
        if self.0.is_empty() {
            return Err(reason.unwrap_or_default());
        }
        Ok(())
    }

    /// Names the first turn at which the readings part.
    fn ambiguity(&self, items: &[(usize, Item)]) -> Fault {
        let first = &self.0[0];
        let is_disputed = |turn: &usize| {
            let differs = |other: &Reading<P>| other.turns.get(*turn) != first.turns.get(*turn);
            self.0.iter().any(differs)
        };
        let turns = (0..first.turns.len()).find(is_disputed).unwrap_or(0);
        let disputed = self.0.iter().filter_map(|reading| reading.turns.get(turns));
        let mut choices: Vec<String> = disputed.map(Turn::to_string).collect();
        choices.sort();
        choices.dedup();
        let (line, item) = &items[first.sources.get(turns).copied().unwrap_or(0)];
        let cause = format!(
            "ambiguous: it may be {}, and no later move tells which",
            choices.join(" or ")
        );
        let fault = Fault {
            turns,
            ..Fault::new(*line, cause)
        };
        match item {
            Item::Move(written) => fault.at(written),
            _ => fault,
        }
    }
}

fn moves<P: Recorded>(reading: &Reading<P>, written: &WrittenMove) -> Choices<P> {
    match reading.position.read_move(written, reading.view) {
        Ok(moves) => Ok(moves.into_iter().map(Turn::Move).collect()),
        Err(cause) => {
            check_not_over(reading)?;
            Err(cause)
        }
    }
}

fn pass<P: Recorded>(reading: &Reading<P>) -> Choices<P> {
    check_not_over(reading)?;
    Ok(vec![Turn::Pass])
}

fn check_not_over<P: Recorded>(reading: &Reading<P>) -> Result<(), String> {
    match reading.position.outcome() {
        Some(_) => Err("the game is already over".to_owned()),
        None => Ok(()),
    }
}
