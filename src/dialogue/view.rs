//! What a front end may show beside the paper, as plain data.

use std::time::Duration;

use crate::game::{InstantWord, Picture, Seat, SpotId};
use crate::panel::{Controls, SwitchRegister};
use crate::teletype::{Key, LineDiscipline};

/// Everything that the scope, the front panel and the music register show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// Nothing in the monitor. It stands still while the freeze switch is up.
    pub picture: Option<Picture>,
    /// `FL`: draw the board turned half round.
    pub flipped: bool,
    /// `VI`: the phosphor scope, 110 baud and the teletype's sound.
    pub is_vintage: bool,
    /// The computer is thinking of a move, and will then answer it too.
    pub is_self_play: bool,
    /// In the monitor, the programs that a click starts.
    pub programs: Vec<Link>,
    pub switches: SwitchRegister,
    /// What the switches have on, less the music while halted or in tournament play.
    pub controls: Controls,
    /// The prompt that is pending, or that the computer's move will follow.
    pub prompt: String,
    /// For showing a line while it is being typed.
    pub line_discipline: LineDiscipline,
    /// `DEPTH 2` or `TOURNAMENT 1 S`.
    pub effort: String,
    /// `COMPUTER RED`, or `COMPUTER WAITS` while a game is read.
    pub computer: String,
    /// The move's number as a book counts it. None after a post-mortem, which counts turns.
    pub book_move: Option<usize>,
    /// The first side's and the second's.
    pub clocks: Option<[ClockView; 2]>,
    /// One short line that tells a newcomer what to do now.
    pub advice: String,
    /// Shown in place of the advice, and after the reason for any refusal.
    pub reminder: Option<&'static str>,
    pub study: StudyView,

    /// The key that stops thinking, besides CTRL-C.
    pub stop_key: Option<Key>,
    /// Those of the instant keys that abandon the game, so that on hard copy they need not wait for a search.
    pub restart_keys: &'static [(char, &'static str)],
    /// The commands that begin with an instant key.
    pub instant_words: &'static [InstantWord],
}

impl View {
    /// The time on the clock that is running, if one is.
    pub fn running_clock(&self) -> Option<Duration> {
        let clock = self.clocks.iter().flatten().find(|clock| clock.is_running);
        clock.map(|clock| clock.left)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockView {
    pub side: &'static str,
    pub left: Duration,
    pub is_running: bool,
}

/// What the console shows of study. All is empty in an ordinary game, but for the name of its opening.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StudyView {
    /// The first seat's and the second's.
    pub side_names: [&'static str; 2],
    pub opening: Option<&'static str>,
    /// The problem in hand, or what `AG` has asked for.
    pub exercise: Option<String>,
    pub kibitzer_is_on: bool,
    /// From `BE` or the kibitzer, the best first. It grows while the judge goes on.
    pub advice: Vec<AdviceLine>,
    /// In plies, or 0 if the search has no one depth or has proved its line.
    pub advice_depth: u32,
    /// The line of `WHY`, while the scope shows it in place of the game.
    pub demonstration: Option<DemonstrationView>,
    /// The kibitzer's warning.
    pub threat: Option<String>,
    /// A loaded game's players, event and result.
    pub heading: Vec<String>,
    /// The line stood on, in a game that was loaded or reviewed, or that has side lines.
    pub turns: Vec<TurnView>,
    /// All that was written about the position reached.
    pub comment: String,
    /// Those that start from the position reached.
    pub side_lines: Vec<Link>,
    /// After `PM`, a point for each turn that was reviewed.
    pub course: Vec<CoursePoint>,
    /// The commands for stepping through `turns`. Each is none where it would be refused.
    pub step_on: Option<String>,
    pub step_back: Option<String>,
    pub to_start: Option<String>,
    pub to_end: Option<String>,
    pub leave_side_line: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AdviceLine {
    /// Both sides' moves in turn, each as it is typed and with the spots that it touches. Typing the first plays it.
    pub moves: Vec<(String, Vec<SpotId>)>,
    /// Who makes the first.
    pub mover: Seat,
    /// `(+12)` or `(RED WINS)`.
    pub value: String,
    /// Who is proved to win.
    pub winner: Option<Seat>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DemonstrationView {
    pub line: AdviceLine,
    /// How many of its moves have been made in the picture.
    pub shown: usize,
    /// Such as `WHY, 2 of 4: RED 19-15`.
    pub caption: String,
}

/// Text that can be clicked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub text: String,
    /// The lines that a click types.
    pub types: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnView {
    /// `6.` or `6...` as a book counts, or after a post-mortem `13:` as the prompt does.
    pub number: String,
    pub mover: Seat,
    /// The move with its marks. A click goes to the position after it.
    pub link: Link,
    /// It led to the position reached.
    pub is_current: bool,
    /// The line stood on leaves its parent with this turn.
    pub starts_side_line: bool,
    pub has_comment: bool,
    /// The lines that could be played in its place.
    pub side_lines: Vec<Link>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CoursePoint {
    /// After the turn, in hundredths for the first seat. A proved win is in the thousands. None if it is unsolved.
    pub score: Option<i32>,
    /// `?!`, `?` or `??`.
    pub mark: Option<&'static str>,
    pub is_current: bool,
    /// The lines that a click types. There are none if the turn cannot be reached from here.
    pub types: Vec<String>,
}
