//! The games of a file, read one at a time. A fault spoils only the game that it stands in.

use std::collections::VecDeque;
use std::io::{self, Chain, Cursor, ErrorKind, Read};

use super::entry::GameText;
use super::game::{PdnGame, Recorded};
use super::readings::{Readings, Referee};
use super::tidy::{self, Sorter};
use super::window::TextWindow;
use super::{colours, other_formats};

/// Enough to know a binary format by.
const HEAD: u64 = 16;

pub struct PdnReader<R> {
    window: TextWindow<Chain<Cursor<Vec<u8>>, R>>,
    sorter: Sorter,
    new_referee: fn(&PdnGame) -> Box<dyn Referee>,
    entry: GameText,
    games: VecDeque<PdnGame>,
    /// Found before the first game was asked for.
    refusal: Option<io::Error>,
    has_begun: bool,
    has_ended: bool,
}

impl<R: Read> PdnReader<R> {
    /// For games of one kind. Its rules confirm whatever has to be assumed.
    pub fn of<P: Recorded>(source: R) -> Self {
        Self::of_either::<P, P>(source)
    }

    /// For a file that may hold both kinds. A game that `A` does not claim is taken for `B`'s.
    pub fn of_either<A: Recorded, B: Recorded>(mut source: R) -> Self {
        let mut head = Vec::new();
        let failure = source.by_ref().take(HEAD).read_to_end(&mut head).err();
        Self {
            refusal: failure.or(other_formats::identify_binary(&head).map(refusal)),
            window: TextWindow::new(Cursor::new(head).chain(source)),
            sorter: Sorter::default(),
            new_referee: referee::<A, B>,
            entry: GameText::default(),
            games: VecDeque::new(),
            has_begun: false,
            has_ended: false,
        }
    }

    fn read(&mut self) -> io::Result<Option<PdnGame>> {
        if let Some(refusal) = self.refusal.take() {
            return Err(refusal);
        }
        while self.games.is_empty() && !self.has_ended {
            self.read_piece()?;
        }
        match self.games.pop_front() {
            // Only text, with no tag or move.
            Some(pdn) if pdn.line == 0 => match pdn.warnings.first() {
                Some(first) => Err(invalid(format!("it holds no game; {first}"))),
                None => Ok(None),
            },
            pdn => Ok(pdn),
        }
    }

    fn read_piece(&mut self) -> io::Result<()> {
        let spot = self.window.skip_space()?;
        let text = self.window.rest();
        if !self.has_begun
            && let Some(kind) = other_formats::identify(text)
        {
            return Err(refusal(kind));
        }
        self.has_begun = true;
        if text.is_empty() {
            self.has_ended = true;
            self.end_entry(GameText::default());
            return Ok(());
        }
        let (mut fragment, length) = self.sorter.take(text, spot);
        self.window.advance(length);
        if self.entry.is_ended_by(&fragment, spot.offset) {
            if self.entry.could_go_on_with(&fragment) {
                fragment.warning =
                    Some("a new game is taken to begin here, though the last has no end");
            }
            let start = tidy::start_of_game(&self.entry.fragments, &fragment);
            let above = self.entry.fragments.split_off(start);
            self.end_entry(GameText::new(above, spot.offset));
        }
        self.entry.push(fragment, spot.offset + length);
        Ok(())
    }

    fn end_entry(&mut self, next: GameText) {
        let entry = std::mem::replace(&mut self.entry, next);
        for fragments in tidy::cut_games(entry.fragments, self.new_referee) {
            let mut pdn = tidy::parse(fragments);
            colours::name_players(&mut pdn);
            self.games.push_back(pdn);
        }
    }
}

impl<R: Read> Iterator for PdnReader<R> {
    type Item = io::Result<PdnGame>;

    fn next(&mut self) -> Option<Self::Item> {
        let read = self.read();
        self.has_ended |= read.is_err();
        read.transpose()
    }
}

fn referee<A: Recorded, B: Recorded>(opening: &PdnGame) -> Box<dyn Referee> {
    if A::claims(opening) {
        Box::new(Readings::<A>::of_game(opening).unwrap_or_default())
    } else {
        Box::new(Readings::<B>::of_game(opening).unwrap_or_default())
    }
}

fn refusal(kind: &str) -> io::Error {
    invalid(format!("it is {kind}"))
}

fn invalid(message: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, message)
}
