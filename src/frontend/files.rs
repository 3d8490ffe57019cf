//! The real files that a dialogue saves to and loads from.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;

use crate::dialogue::{Files, GameId, GameSearch, GameToSave, ProblemList, Recalled, Resume};
use crate::game::{Explain, Seat};
use crate::record::history::HistoryEntry;
use crate::record::repertoire::Repertoire;
use crate::record::tags::Tags;
use crate::record::{Record, Recorded};
use crate::store::autosave::Autosave;
use crate::store::collection::{Collection, typed_path};
use crate::store::entry::{FileEntry, Irreplaceable};
use crate::store::history::Memory;
use crate::store::records::{self, Bookmark, Saver};
use crate::store::{position_search, problems, repertoire, roster};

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
        match &self.on_leaving {
            Some(path) => self.saver.borrow_mut().check::<P>(path),
            None => Ok(()),
        }
    }
}

/// The real files behind one dialogue.
pub struct Disk {
    saving: Saving,
    /// Only at a terminal: a piped game reads and writes just the files that it is told to.
    uses_state_folder: bool,
    /// The automatic save that the first game to be kept goes into.
    first_autosave: Option<Autosave>,
    /// Where the game that is about to begin was found.
    pub loaded_from: Option<FileEntry>,
    games: HashMap<GameId, Kept>,
    last_autosaved: Option<GameId>,
    autosave_is_failing: bool,
    memory: Memory,
    remarks: Vec<String>,
}

/// Where one game has been saved.
struct Kept {
    /// The day on which it was first saved.
    date: String,
    bookmark: Bookmark,
    /// What it was loaded from or last saved as.
    entry: Option<FileEntry>,
    autosave: Autosave,
}

impl Disk {
    /// `autosave` is for the game that the dialogue starts with, which may have been resumed from it. With none, the
    /// state folder is not used.
    pub fn new(saving: Saving, autosave: Option<Autosave>, remarks: Vec<String>) -> Self {
        Self {
            saving,
            uses_state_folder: autosave.is_some(),
            memory: Memory::new(autosave.is_some()),
            first_autosave: autosave,
            loaded_from: None,
            games: HashMap::new(),
            last_autosaved: None,
            autosave_is_failing: false,
            remarks,
        }
    }

    pub fn uses_state_folder(&self) -> bool {
        self.uses_state_folder
    }

    /// Saves a game for `--resume`.
    pub fn autosave<P: Recorded>(&mut self, id: GameId, mut resume: Resume<P>) {
        let has_come_back = self.last_autosaved.is_some_and(|last| last != id);
        self.last_autosaved = Some(id);
        let first = self.first_autosave.take();
        let is_own = resume.is_own();
        let kept = self.kept(id);
        if let Some(first) = first {
            kept.autosave = first;
        }
        kept.add_roster(&mut resume.record.tags, is_own);
        if let Some(entry) = &kept.entry {
            entry.write_to(&mut resume.record.tags);
        }
        let outcome = kept.autosave.save(resume, has_come_back);
        // A failure is told once, not after every move.
        if let Err(error) = &outcome
            && !self.autosave_is_failing
        {
            self.remarks.push(format!(
                "this game is not being kept for --resume: {error:#}"
            ));
        }
        self.autosave_is_failing = outcome.is_err();
    }

    /// Does `--save`, if it was asked for and has not been done.
    pub fn save_on_leaving<P: Recorded>(&mut self, games: Vec<GameToSave<P>>) -> Result<()> {
        if let Some(path) = self.saving.on_leaving.take() {
            for game in games {
                self.save_to(&path.to_string_lossy(), &path, game)?;
            }
        }
        Ok(())
    }

    fn save_to<P: Recorded>(
        &mut self,
        name: &str,
        path: &Path,
        mut game: GameToSave<P>,
    ) -> Result<usize> {
        let saver = Rc::clone(&self.saving.saver);
        let kept = self.kept(game.id);
        kept.add_roster(&mut game.record.tags, game.is_own);
        let number = saver
            .borrow_mut()
            .save(path, &game.record, &mut kept.bookmark)?;
        if let Some(entry) = FileEntry::new(name, path, number, &game.record) {
            kept.entry = Some(entry);
        }
        Ok(number)
    }

    /// The last game of a text that was pasted.
    pub fn load_pasted<P: Recorded>(&mut self, text: String) -> Result<Record<P>, String> {
        let games = Collection::of_text("the paste", text).map_err(in_words)?;
        let (_, record) = self.load_from(games, None).map_err(in_words)?;
        Ok(record)
    }

    fn load_from<P: Recorded>(
        &mut self,
        games: Collection,
        number: Option<usize>,
    ) -> Result<(usize, Record<P>)> {
        let loaded = records::load(games, number)?;
        if loaded.count > 1 {
            self.remarks.push(format!(
                "this is game {} of {}",
                loaded.number, loaded.count
            ));
        }
        self.remarks.extend(loaded.warnings);
        Ok((loaded.number, loaded.record))
    }

    fn kept(&mut self, id: GameId) -> &mut Kept {
        self.games.entry(id).or_insert_with(|| Kept {
            date: roster::today(),
            bookmark: Bookmark::default(),
            entry: None,
            autosave: Autosave::default(),
        })
    }
}

impl Kept {
    fn add_roster(&self, tags: &mut Tags, is_own: bool) {
        if is_own {
            roster::add_occasion(tags, &self.date);
        }
        roster::complete(tags);
        // The game may have been loaded from a resume file.
        FileEntry::take_from(tags);
    }
}

impl<P: Recorded + Explain + std::str::FromStr> Files<P> for Disk {
    fn save(&mut self, name: &str, game: GameToSave<P>) -> Result<usize, String> {
        let path = typed_path(name).map_err(in_words)?;
        self.save_to(name, &path, game).map_err(in_words)
    }

    fn save_again(&mut self, mut game: GameToSave<P>) -> Result<(String, usize), String> {
        let kept = self.kept(game.id);
        let Some(entry) = kept.entry.clone() else {
            return Err("this game has no file yet, so SA needs a file's name".to_owned());
        };
        kept.add_roster(&mut game.record.tags, game.is_own);
        let (replaced, hindrance) = match entry.give_way_to(&game.record) {
            Ok(replaced) => (Some(replaced), None),
            Err(hindrance) => (None, Some(hindrance)),
        };
        let replaced_number = replaced.as_ref().map(|(number, _)| *number);
        kept.bookmark.point_at(&entry.path, replaced);
        let number = self
            .save_to(&entry.name, &entry.path, game)
            .map_err(in_words)?;
        if replaced_number != Some(number) {
            // Lines that end in several ways are not found again byte for byte.
            let hindrance = hindrance.unwrap_or(Irreplaceable::HoldsUnreadText);
            self.remarks
                .push(format!("the game was added, since {hindrance}"));
        }
        Ok((entry.name, number))
    }

    fn note_opened(&mut self, id: GameId) {
        if let Some(entry) = self.loaded_from.take() {
            self.kept(id).entry = Some(entry);
        }
    }

    fn load(&mut self, name: &str, number: Option<usize>) -> Result<Record<P>, String> {
        let path = typed_path(name).map_err(in_words)?;
        let file = Collection::open_without_waiting(&path).map_err(in_words)?;
        let (number, record) = self.load_from(file, number).map_err(in_words)?;
        self.loaded_from = FileEntry::new(name, &path, number, &record);
        Ok(record)
    }

    fn problems(&mut self, name: &str, _: Option<usize>) -> Result<ProblemList<P>, String> {
        let path = typed_path(name).map_err(in_words)?;
        problems::list(&path).map_err(in_words)
    }

    fn repertoire(
        &mut self,
        name: &str,
        solver: Option<Seat>,
    ) -> Result<(Repertoire<P>, Seat), String> {
        let path = typed_path(name).map_err(in_words)?;
        repertoire::read(&path, solver, &mut self.remarks).map_err(in_words)
    }

    fn history(&mut self) -> Recalled<P> {
        match self.memory.read(&mut self.remarks) {
            Ok(history) => Recalled::History(Box::new(history)),
            Err(error) => Recalled::Unreadable(in_words(error)),
        }
    }

    fn remember(&mut self, entries: &[HistoryEntry<P>]) {
        self.memory.add(entries, &mut self.remarks);
    }

    fn is_anything_due(&mut self) -> bool {
        self.memory.is_anything_due::<P>()
    }

    fn search_games(&mut self, name: &str, position: P) -> GameSearch<P> {
        let name = name.to_owned();
        Box::new(move |probe| {
            let path = typed_path(&name).map_err(in_words)?;
            position_search::search(&path, position, probe).map_err(in_words)
        })
    }

    /// This lets go of its lock, so that another window may resume it.
    fn close(&mut self, game: GameToSave<P>) {
        self.games.remove(&game.id);
    }

    fn take_remarks(&mut self) -> Vec<String> {
        std::mem::take(&mut self.remarks)
    }
}

fn in_words(error: anyhow::Error) -> String {
    format!("{error:#}")
}
