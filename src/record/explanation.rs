//! An explanation says in words why a move is good or bad. The judge gives the verdict, and each game finds the reason.

use std::fmt::Display;

use crate::game::Rules;
use crate::search::Line;

/// Implemented by each game's position.
pub trait Explain: Rules {
    /// The themes that this game has, the simplest first.
    const THEMES: &'static [Theme];

    /// It takes a few milliseconds, and depends on nothing but the case.
    fn explain(case: &Case<Self>) -> Explanation<Self::Move>;

    /// The theme of a line that wins for the side to move. None if it wins for no reason that has a name.
    fn theme_of_win(&self, line: &[Self::Move]) -> Option<Theme>;
}

/// A move to explain, with what the judge found. Both lines start from `position`, and are valued for its mover.
pub struct Case<'a, P: Rules> {
    pub position: P,
    /// The move, and then the best play after it.
    pub played: &'a Line<P::Move>,
    /// The best move, and then the best play after that.
    pub best: &'a Line<P::Move>,
    pub is_mistake: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation<M> {
    /// None where there is no short reason.
    pub theme: Option<Theme>,
    /// Whole sentences in upper case, not yet wrapped.
    pub words: String,
    /// The line that the words tell of, from the position. It begins with the better move if the words name one.
    pub line: Vec<M>,
}

impl<M: Copy + Display> Explanation<M> {
    /// For a mistake that has no reason short enough to tell.
    pub fn without_reason(played: &Line<M>, best: &Line<M>) -> Self {
        let chosen = played.moves[0];
        let better = best.moves[0];
        let fault = if played.value.is_decided() && !played.value.is_won() {
            "LOSES"
        } else if best.value.is_won() && played.value.proved.is_some() {
            "MISSES A WIN"
        } else {
            "LOOKS WEAK"
        };
        Self {
            theme: None,
            words: format!("{chosen} {fault}, BUT THERE IS NO SHORT REASON. {better} IS BETTER."),
            line: vec![better],
        }
    }
}

/// Clauses as one list: `A`, `A, AND B` or `A, B, AND C`.
pub fn listed(clauses: &[String]) -> String {
    match clauses {
        [] => String::new(),
        [only] => only.clone(),
        [earlier @ .., last] => format!("{}, AND {last}", earlier.join(", ")),
    }
}

/// The idea by which a line wins. A mistake has the theme of the line that it allows or misses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Theme {
    /// Checkers: a piece is won, by none of the ideas below.
    Piece,
    TwoForOne,
    ThreeForTwo,
    /// Any other run of forced jumps that takes more than it gives.
    Shot,
    /// A shot in which a single must jump into the king row, and then out again.
    InAndOut,
    /// A king steps between two pieces, and only one can escape.
    Breeches,
    /// In both games: one move makes two threats.
    Fork,
    /// A single is attacked, and can neither escape nor be backed up.
    Squeeze,
    /// A piece has no safe move, and is run down.
    Trap,
    /// A single gets through to the king row.
    Crown,
    /// An ending is lost only because it is the loser's turn.
    Opposition,
    /// The loser has pieces, but no move.
    Block,
    /// 3D Tic-Tac-Toe: a line is there to be completed.
    Four,
    /// A three is left unblocked.
    Three,
    /// Three after three, each of which must be blocked, until one move makes two.
    Run,
    /// A win that needs a move that makes no three.
    QuietWin,
}

impl Theme {
    /// In lower case, as JSON and files have it.
    pub const fn name(self) -> &'static str {
        self.names()[0]
    }

    /// Its name, and then what else a person may call it.
    const fn names(self) -> &'static [&'static str] {
        match self {
            Self::Piece => &["loose piece", "piece", "single"],
            Self::TwoForOne => &["two for one", "2 for 1"],
            Self::ThreeForTwo => &["three for two", "3 for 2"],
            Self::Shot => &["shot"],
            Self::InAndOut => &["in-and-out"],
            Self::Breeches => &["breeches"],
            Self::Fork => &["fork"],
            Self::Squeeze => &["squeeze"],
            Self::Trap => &["trapped piece", "trap", "trapped"],
            Self::Crown => &["crowning", "crown"],
            Self::Opposition => &["the move", "opposition"],
            Self::Block => &["block"],
            Self::Four => &["four in a row", "four"],
            Self::Three => &["three in a row", "three"],
            Self::Run => &["forcing run", "run"],
            Self::QuietWin => &["quiet win", "quiet"],
        }
    }

    /// The one among `themes` that a person means. Case, spaces, hyphens and a leading "the" do not matter.
    pub fn named(text: &str, themes: &[Self]) -> Option<Self> {
        let wanted = letters_of(text);
        let is_meant = |theme: &Self| theme.names().iter().any(|name| letters_of(name) == wanted);
        themes.iter().copied().find(is_meant)
    }
}

fn letters_of(name: &str) -> String {
    let name = name.to_lowercase();
    name.split(|letter: char| letter.is_whitespace() || letter == '-')
        .filter(|&word| word != "the")
        .collect()
}
