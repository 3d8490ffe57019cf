//! The files as a paper saw them. Its own saves are kept in memory, and no real file is written.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::transcript::Entry;
use crate::dialogue::commands::filing::PASTED;
use crate::dialogue::effects::{Files, GameToSave, ListedProblem, ProblemList};
use crate::dialogue::state::prompt_at;
use crate::dialogue::wording::read_moves;
use crate::game::Game;
use crate::record::pdn::{Fault, PdnGame, PdnReader};
use crate::record::{OpenGame, Record, Recorded};

/// How far back from the end of a file `LO`'s game is looked for.
const MOST_GAMES_ADDED: usize = 20;

/// Reads a file that a paper names. Gives the game of that number or else the last, with its number.
pub type ReadGame<'a> = dyn FnMut(&str, Option<usize>) -> Result<(usize, Rc<PdnGame>), String> + 'a;

pub struct PaperFiles<'a, 'f, G: Game> {
    pub read_game: &'a mut ReadGame<'f>,
    /// The entry in hand, and those after it.
    pub entries: &'a [Entry],
    /// The entries that each file would have been given.
    pub saved: BTreeMap<String, Vec<GameToSave<G::Position>>>,
    pub closed: Vec<GameToSave<G::Position>>,
    /// What was taken for granted, since the paper does not show it.
    pub assumptions: Vec<Fault>,
    /// Why the entry in hand could not be given its file.
    pub failure: Option<String>,
}

impl<G: Game<Position: Recorded>> Files<G::Position> for PaperFiles<'_, '_, G> {
    fn save(&mut self, name: &str, game: GameToSave<G::Position>) -> Result<usize, String> {
        let games = self.saved.entry(name.to_owned()).or_default();
        match games.iter_mut().rfind(|earlier| earlier.id == game.id) {
            Some(earlier) => *earlier = game,
            None => games.push(game),
        }
        Ok(1)
    }

    fn save_again(&mut self, game: GameToSave<G::Position>) -> Result<(String, usize), String> {
        let name = self.entries[0].after("SAVED").unwrap_or_default();
        let mut known = self.saved.keys();
        let known = known.find(|known| known.to_uppercase() == name);
        let name = known.map_or(name, String::as_str).to_owned();
        self.save(&name, game).map(|number| (name, number))
    }

    fn load(&mut self, name: &str, number: Option<usize>) -> Result<Record<G::Position>, String> {
        let found = self.find(name, number);
        self.failure = found.as_ref().err().cloned();
        found
    }

    /// A list with just the one problem that the paper shows, in its place.
    fn problems(
        &mut self,
        name: &str,
        number: Option<usize>,
    ) -> Result<ProblemList<G::Position>, String> {
        let found = self.read(name, number);
        self.failure = found.as_ref().err().cloned();
        let (number, record) = found?;
        let mut list = vec![Err(String::new()); number - 1];
        list.push(Ok(ListedProblem {
            position: record.start(),
            result: None,
            title: String::new(),
            theme: None,
        }));
        Ok(list)
    }

    fn close(&mut self, game: GameToSave<G::Position>) {
        self.closed.push(game);
    }
}

impl<'a, 'f, G: Game<Position: Recorded>> PaperFiles<'a, 'f, G> {
    pub fn new(read_game: &'a mut ReadGame<'f>) -> Self {
        Self {
            read_game,
            entries: &[],
            saved: BTreeMap::new(),
            closed: Vec::new(),
            assumptions: Vec::new(),
            failure: None,
        }
    }

    fn read(
        &mut self,
        name: &str,
        number: Option<usize>,
    ) -> Result<(usize, Record<G::Position>), String> {
        let (number, pdn) = (self.read_game)(name, number)?;
        let cause = |fault| format!("{name}: game {number}, {fault}");
        Ok((number, pdn.replay().map_err(cause)?.record))
    }

    /// The file may have grown or gone since. The game meant is the latest that fits what the paper shows next.
    fn find(&mut self, name: &str, number: Option<usize>) -> Result<Record<G::Position>, String> {
        if name == PASTED {
            // The record stands under LOADED, and any remark under the record.
            let reply = &self.entries[0].reply;
            let last = reply.iter().rposition(|line| line.ends_with('*'));
            let lines = reply.get(1..=last.unwrap_or(0));
            let text = lines.unwrap_or_default().join("\n");
            let pdn = PdnReader::of::<G::Position>(text.as_bytes()).find_map(Result::ok);
            let replayed = pdn.unwrap_or_default().replay();
            return Ok(replayed.map_err(|fault| fault.to_string())?.record);
        }
        let saves = self.saved.get(name).map_or(&[][..], Vec::as_slice);
        let numbered = number.and_then(|number| saves.get(number - 1));
        let own = numbered.or(saves.last()).map(|game| game.record.clone());
        if number.is_some() {
            return match (self.read(name, number), own) {
                (Ok((_, record)), own) if own.is_none() || self.fits(&record) => Ok(record),
                (read, own) => own.ok_or_else(|| read.err().unwrap_or_default()),
            };
        }
        if let Some(own) = own {
            return Ok(own);
        }
        let (last, _) = (self.read_game)(name, None)?;
        let mut latest_first = (1..=last).rev().take(MOST_GAMES_ADDED);
        let fitting = latest_first.find(|&number| {
            self.read(name, Some(number))
                .is_ok_and(|(_, record)| self.fits(&record))
        });
        let (number, record) = self.read(name, fitting.or(Some(last)))?;
        let assumption =
            format!("LO is taken to have loaded game {number} of the {last} that {name} now holds");
        self.assumptions
            .push(Fault::new(self.entries[0].line + 1, assumption));
        Ok(record)
    }

    /// Whether the next prompt is that of the game's end, and the moves made straight after can be played there.
    fn fits(&self, record: &Record<G::Position>) -> bool {
        let game = OpenGame::loaded(record.clone());
        let later = &self.entries[1..];
        let is_move = |entry: &&Entry| entry.refusal().is_none() && entry.answer.contains('-');
        let entries = later.iter().take_while(is_move);
        let moves: Vec<&str> = entries.map(|entry| entry.answer.as_str()).collect();
        let prompt = prompt_at::<G>(game.cursor());
        later.first().is_none_or(|next| next.prompt == prompt)
            && read_moves::<G>(*game.cursor().position(), &moves.join(" ")).len() == moves.len()
    }
}
