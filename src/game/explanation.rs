//! An explanation says in words why a move is good or bad. The judge gives the verdict, and each game finds the reason.

use super::{Rules, Turn};

/// Implemented by each game's position.
pub trait Explain: Rules {
    /// The themes that this game has, the simplest first.
    const THEMES: &'static [Theme];

    /// It needs no engine, and the same case always gets the same words.
    fn explain(case: &Case<Self>) -> Explanation<Self::Move>;

    /// The theme of a line that wins for the side to move. None if it wins for no reason that has a name.
    fn theme_of_win(&self, line: &[Self::Move]) -> Option<Theme>;
}

/// A turn to explain, with what the judge found.
pub struct Case<P: Rules> {
    pub position: P,
    pub played: Turn<P::Move>,
    pub ruling: Ruling,
    /// The best play from the position, and how the mover stands with it.
    pub best: Vec<P::Move>,
    pub before: Standing,
    /// The best play after the turn, and how the mover then stands.
    pub reply: Vec<P::Move>,
    pub after: Standing,
}

impl<P: Rules> Case<P> {
    pub fn is_best(&self) -> bool {
        self.best.first().copied().map(Turn::Move) == Some(self.played)
    }
}

/// As much of the judge's verdict as the words depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    Sound,
    Refused,
    Unproved,
}

/// A value as words can put it. Only `Won`, `Drawn` and `Lost` are proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Won,
    FarAhead,
    Close,
    FarBehind,
    Lost,
    Drawn,
    /// A position of 3D Tic-Tac-Toe that has no value.
    Unsolved,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation<M> {
    /// None where there is no short reason.
    pub theme: Option<Theme>,
    /// Whole sentences in upper case, not yet wrapped. They begin with the turn that was judged.
    pub words: String,
    /// The line that the words tell of, from the position. It begins with the better move if the words name one.
    pub line: Vec<Turn<M>>,
}

impl<M: Copy + std::fmt::Display> Explanation<M> {
    /// Words that name no other move.
    pub fn plain(played: Turn<M>, words: &str) -> Self {
        Self {
            theme: None,
            words: format!("{played} {words}").to_uppercase(),
            line: vec![played],
        }
    }

    /// Words about the play that follows the turn.
    pub fn of_reply(played: Turn<M>, words: &str, theme: Theme, reply: &[M]) -> Self {
        let mut explanation = Self::instead(played, words, theme, reply);
        explanation.line.insert(0, played);
        explanation
    }

    /// Words about a line from the position itself.
    pub fn instead(played: Turn<M>, words: &str, theme: Theme, line: &[M]) -> Self {
        Self {
            theme: Some(theme),
            line: line.iter().copied().map(Turn::Move).collect(),
            ..Self::plain(played, words)
        }
    }

    /// For a refused turn that has no reason short enough to tell.
    pub fn without_reason<P: Rules<Move = M>>(case: &Case<P>) -> Self {
        let fault = match (case.before, case.after) {
            (_, Standing::Lost) => "LOSES",
            (Standing::Won, Standing::Drawn) => "MISSES A WIN",
            _ => "LOOKS WEAK",
        };
        let better = case.best[0];
        let is = if case.before == Standing::Unsolved {
            "MAY BE"
        } else {
            "IS"
        };
        let words = format!("{fault}, BUT THERE IS NO SHORT REASON. {better} {is} BETTER.");
        Self {
            line: vec![Turn::Move(better)],
            ..Self::plain(case.played, &words)
        }
    }

    /// With one more sentence.
    pub fn and(mut self, sentence: &str) -> Self {
        self.words = format!("{} {}", self.words, sentence.to_uppercase());
        self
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
