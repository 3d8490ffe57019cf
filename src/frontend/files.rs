//! A game's dialogue joined to the files that it saves to and loads from.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;

use crate::dialogue::{Dialogue, Effect, Exit, GameId, Input, Output, View, Want};
use crate::game::Game;
use crate::record::{Record, Recorded};
use crate::store::autosave::Autosave;
use crate::store::collection::{Collection, typed_path};
use crate::store::records::{self, Bookmark, Loaded, Saver};
use crate::store::{position_search, problems, roster};
use crate::teletype::visible;

/// Either game, as a session sees it.
pub trait RunningGame {
    fn send(&mut self, input: Input);
    fn take_output(&mut self) -> Vec<Output>;
    fn want(&self) -> Want;
    fn view(&self) -> View;
    fn exit(&self) -> Option<Exit>;
    /// Does the saving that was asked for on leaving.
    fn leave(&mut self) -> Result<()>;
}

/// What all the games of a run share about saving.
#[derive(Clone, Default)]
pub struct Saving {
    saver: Rc<RefCell<Saver>>,
    on_leaving: Option<PathBuf>,
}

impl Saving {
    pub fn new(on_leaving: Option<PathBuf>) -> Self {
        Self {
            on_leaving,
            ..Self::default()
        }
    }

    /// Fails if a game of this kind could not be saved on leaving.
    pub fn check<P: Recorded>(&self) -> Result<()> {
        self.on_leaving
            .as_ref()
            .map_or(Ok(()), |path| self.saver.borrow_mut().check::<P>(path))
    }
}

pub struct WithFiles<G: Game> {
    dialogue: Dialogue<G>,
    saving: Saving,
    bookmarks: HashMap<GameId, Bookmark>,
    /// The day on which each game was first saved.
    dates: HashMap<GameId, String>,
    /// Only at a terminal: a piped game writes just the files that it is told to.
    autosaves: Option<HashMap<GameId, Autosave>>,
    last_autosaved: Option<GameId>,
    autosave_is_failing: bool,
    output: Vec<Output>,
}

impl<G: Game<Position: Recorded>> WithFiles<G> {
    /// `autosave` is for the game that the dialogue starts with, which may have been resumed from it.
    pub fn new(dialogue: Dialogue<G>, saving: Saving, autosave: Option<Autosave>) -> Self {
        let mut game = Self {
            autosaves: autosave.map(|first| {
                dialogue
                    .resume_point()
                    .map(|(game, _)| (game, first))
                    .into_iter()
                    .collect()
            }),
            dialogue,
            saving,
            bookmarks: HashMap::new(),
            dates: HashMap::new(),
            last_autosaved: None,
            autosave_is_failing: false,
            output: Vec::new(),
        };
        game.carry_out_effects();
        game.autosave();
        game
    }

    /// Shows something that came up before the dialogue began.
    pub fn remark(&mut self, text: &str) {
        self.output.push(Output::Remark(visible(text)));
    }

    fn carry_out_effects(&mut self) {
        for effect in self.dialogue.take_effects() {
            match effect {
                Effect::Output(output) => {
                    self.output.push(output);
                    continue;
                }
                Effect::Save { name, game, record } => {
                    let outcome = typed_path(&name).and_then(|path| self.save(&path, game, record));
                    self.dialogue
                        .saved(&name, outcome.map_err(|error| format!("{error:#}")));
                }
                Effect::ListProblems(request) => {
                    let listed = request
                        .file
                        .as_ref()
                        .map(|name| typed_path(name).and_then(|path| problems::list(&path)));
                    let solved = self.solved_before();
                    self.dialogue.problems_listed(
                        request,
                        listed.map(|list| list.map_err(|error| format!("{error:#}"))),
                        solved,
                    );
                }
                Effect::RememberSolved(position) => {
                    if let Some(Err(error)) = self
                        .autosaves
                        .is_some()
                        .then(|| problems::remember_solved(position))
                    {
                        self.remark(&format!("this will not be remembered: {error:#}"));
                    }
                }
                Effect::SearchGames { name, position } => {
                    self.dialogue.search_games(move |probe| {
                        let found = typed_path(&name)
                            .and_then(|path| position_search::search(&path, position, probe));
                        found.map_err(|error| format!("{error:#}"))
                    })
                }
                Effect::Load { name, number } => {
                    let file =
                        typed_path(&name).and_then(|path| Collection::open_without_waiting(&path));
                    let outcome = file.and_then(|file| records::load(file, number));
                    if let Ok(Loaded {
                        number,
                        count: count @ 2..,
                        ..
                    }) = outcome
                    {
                        self.output
                            .push(Output::Remark(format!("this is game {number} of {count}")));
                    }
                    for warning in outcome.iter().flat_map(|loaded| &loaded.warnings) {
                        self.remark(warning);
                    }
                    self.dialogue.loaded(
                        &name,
                        outcome
                            .map(|loaded| loaded.record)
                            .map_err(|error| format!("{error:#}")),
                    );
                }
            }
            self.carry_out_effects();
        }
    }

    fn save(
        &mut self,
        path: &Path,
        game: GameId,
        mut record: Record<G::Position>,
    ) -> Result<usize> {
        if let Some(players) = self.dialogue.players(game) {
            roster::add_players(&mut record.tags, players);
        }
        self.add_roster(game, &mut record);
        self.saving
            .saver
            .borrow_mut()
            .save(path, &record, self.bookmarks.entry(game).or_default())
    }

    fn add_roster(&mut self, game: GameId, record: &mut Record<G::Position>) {
        if self.dialogue.players(game).is_some() {
            roster::add_occasion(
                &mut record.tags,
                self.dates.entry(game).or_insert_with(roster::today),
            );
        }
        roster::complete(&mut record.tags);
    }

    /// None in a pipe, whose paper must not depend on earlier runs.
    fn solved_before(&mut self) -> Vec<G::Position> {
        let read = if self.autosaves.is_some() {
            problems::solved()
        } else {
            Ok(Default::default())
        };
        let (solved, warning) =
            read.unwrap_or_else(|error| (Vec::new(), Some(format!("{error:#}"))));
        for warning in warning.iter() {
            self.remark(warning);
        }
        solved
    }

    fn autosave(&mut self) {
        let Some(autosaves) = &mut self.autosaves else {
            return;
        };
        autosaves.retain(|&game, _| self.dialogue.holds(game));
        let Some((game, mut resume)) = self.dialogue.resume_point() else {
            return;
        };
        self.add_roster(game, &mut resume.record);
        let has_come_back = self
            .last_autosaved
            .replace(game)
            .is_some_and(|last| last != game);
        let outcome = self
            .autosaves
            .get_or_insert_default()
            .entry(game)
            .or_default()
            .save(resume, has_come_back);
        // A failure is told once, not after every move.
        if !std::mem::replace(&mut self.autosave_is_failing, outcome.is_err())
            && let Err(error) = outcome
        {
            self.output.push(Output::Remark(visible(&format!(
                "this game is not being kept for --resume: {error:#}"
            ))));
        }
    }
}

impl<G: Game<Position: Recorded>> RunningGame for WithFiles<G> {
    fn send(&mut self, input: Input) {
        let may_change_game = !matches!(input, Input::Progress(_));
        self.dialogue.handle(input);
        self.carry_out_effects();
        if may_change_game {
            self.autosave();
        }
    }

    fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.output)
    }

    fn want(&self) -> Want {
        self.dialogue.want()
    }

    fn view(&self) -> View {
        self.dialogue.view()
    }

    fn exit(&self) -> Option<Exit> {
        self.dialogue.exit()
    }

    fn leave(&mut self) -> Result<()> {
        let Some(path) = self.saving.on_leaving.take() else {
            return Ok(());
        };
        self.dialogue
            .last_played()
            .into_iter()
            .try_for_each(|(game, record)| self.save(&path, game, record).map(drop))
    }
}
