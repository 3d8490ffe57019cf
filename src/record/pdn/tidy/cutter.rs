//! Settles by the rules what the look of the text left open: which doubtful moves are played, and where a game with
//! no tags begins.

use super::run::MoveRun;
use super::{Fragment, FragmentKind};
use crate::record::pdn::game::{Item, PdnGame};
use crate::record::pdn::readings::Referee;
use crate::record::pdn::token::Token;

/// How many turns beyond a run are tried, to tell two readings of it apart.
const TURNS_AHEAD: usize = 12;
/// So many moves in a row are more than a title or a sentence is likely to begin with.
const MOVES_OF_A_LIST: usize = 4;

/// Gives the referee for a game with these tags and this first move.
type NewReferee = fn(&PdnGame) -> Box<dyn Referee>;

/// Parts text that has tags at its top at most. In sound PDN of one game, no move is tried.
pub fn cut_games(fragments: Vec<Fragment>, new_referee: NewReferee) -> Vec<Vec<Fragment>> {
    let first_tag = fragments.iter().position(Fragment::is_tag);
    let mut cutter = Cutter {
        fragments,
        new_referee,
        cuts: Vec::new(),
        has_tags: first_tag.is_some(),
        latest: None,
        number: None,
        ply: 0,
        ends: Vec::new(),
        after_heading: false,
        referee: None,
    };
    for index in first_tag.unwrap_or(0)..cutter.fragments.len() {
        cutter.take(index);
    }
    let Cutter {
        mut fragments,
        cuts,
        ..
    } = cutter;
    // A result above the first game ends nothing.
    for fragment in fragments
        .iter_mut()
        .take_while(|fragment| !fragment.is_tag() && !is_played(fragment))
    {
        set_aside(fragment);
    }
    let mut games = Vec::new();
    for &cut in cuts.iter().rev() {
        let start = start_of_game(&fragments[..cut], &fragments[cut]);
        games.push(fragments.split_off(start));
    }
    games.push(fragments);
    games.reverse();
    games
}

/// Each `usize` here is the index of a fragment, but for the move number and the ply.
struct Cutter {
    fragments: Vec<Fragment>,
    new_referee: NewReferee,
    /// Where each game after the first begins.
    cuts: Vec<usize>,
    has_tags: bool,
    /// The latest moves that were played, and the latest move number of their game.
    latest: Option<usize>,
    number: Option<usize>,
    /// The turns from move 1 to the end of those moves, as the game's own numbers count.
    ply: usize,
    /// The signs of a new game since then: results or stars, and a heading.
    ends: Vec<usize>,
    after_heading: bool,
    /// Made at the first doubt. It has seen the fragments before the one given.
    referee: Option<(Box<dyn Referee>, usize)>,
}

impl Cutter {
    fn take(&mut self, index: usize) {
        let fragment = &self.fragments[index];
        match &fragment.kind {
            FragmentKind::Token(Token::End(_)) => match self.ends.first() {
                // A second result counts only in the paragraph of the first.
                Some(&first) if fragment.paragraph != self.fragments[first].paragraph => {
                    set_aside(&mut self.fragments[index])
                }
                _ => self.ends.push(index),
            },
            FragmentKind::Token(Token::Bad(_)) if !self.ends.is_empty() && self.has_game() => {
                self.cut(index)
            }
            FragmentKind::Prose(_) => {
                self.after_heading |= fragment.is_heading && self.latest.is_some()
            }
            _ => self.take_moves(index),
        }
    }

    fn take_moves(&mut self, index: usize) {
        let Some(run) = run_of(&self.fragments[index]) else {
            return;
        };
        let number = run.number.map(|(number, _)| number);
        let numbered_ply = numbered_ply(run);
        let turns = run.turns;
        let is_renumbered = self.latest.is_some() && run.is_first() && self.number != Some(0);
        let signs = [!self.ends.is_empty(), self.after_heading, is_renumbered];
        let signs = signs.iter().filter(|&&sign| sign).count();
        if number.is_none() && (self.latest.is_none() || signs > 0) {
            let start = self.start_at(if self.latest.is_none() { 0 } else { index });
            read_down_columns(&mut self.fragments[index..], &*start);
        }
        let is_bare_list = !self.has_tags && number.or(self.number).is_none();
        let is_in_doubt = signs > 0
            || !is_played(&self.fragments[index])
            || (is_bare_list && !self.follows(index));
        if is_in_doubt && !self.settle(index, signs) {
            return;
        }
        for end in std::mem::take(&mut self.ends) {
            if self.has_game() {
                self.fragments[end].warning =
                    Some("the moves go on after this, so it is not taken for the game's end");
            }
            set_aside(&mut self.fragments[end]);
        }
        self.after_heading = false;
        self.latest = Some(index);
        self.number = number.or(self.number);
        self.ply = numbered_ply.unwrap_or(self.ply).saturating_add(turns);
    }

    /// Tries these moves both as the game's next and as a new game's first. Gives whether they are played.
    fn settle(&mut self, index: usize, signs: usize) -> bool {
        let ahead = turns_ahead(&self.fragments[index..]);
        let here = self.referee_at(index);
        let going_on = here.after(&ahead).0;
        let afresh = self.start_at(index).after(&ahead).0;
        let Some(run) = run_of(&self.fragments[index]) else {
            return false;
        };
        let is_doubtful = !is_played(&self.fragments[index]);
        let counts_on = run.number.is_some_and(|(number, _)| number > 1);
        let is_new = match signs {
            0 => !is_doubtful && afresh > going_on.max(1),
            _ if self.latest.is_none() => self.has_tags && afresh > going_on,
            1 => afresh > going_on || (afresh == going_on && (afresh == 0 || !counts_on)),
            _ => true,
        };
        let mut warning = None;
        if is_doubtful {
            let playable = if is_new { afresh } else { going_on };
            let is_in_the_way = here.after(&ahead[run.turns..]).0 > 0;
            let is_last =
                playable == run.turns && !is_in_the_way && self.may_be_last(index, run, signs);
            let is_counted = playable == run.turns && self.numbers_count(index, run, is_new);
            if playable <= run.turns && !is_last && !is_counted {
                self.referee = Some((here, index));
                return false;
            }
            warning = Some("these moves are played, though words outside braces share their line");
        } else if is_new && signs == 0 {
            warning =
                Some("a new game is taken to begin here, as these moves cannot follow the last");
        } else if is_new && signs == 1 && going_on > 0 && going_on == afresh {
            warning =
                Some("a new game is taken to begin here, though these moves could follow the last");
        }
        self.referee = Some((here, index));
        let fragment = &mut self.fragments[index];
        fragment.warning = warning.or(fragment.warning);
        if let FragmentKind::Doubtful(run, _) = &mut fragment.kind {
            fragment.kind = FragmentKind::Run(std::mem::take(run));
        }
        if is_new {
            self.cut(index);
        }
        true
    }

    /// Whether doubtful moves are played though no move follows from them: they are a list, a result follows them,
    /// they carry on the paragraph of the latest moves, or the game has no others.
    fn may_be_last(&self, index: usize, run: &MoveRun, signs: usize) -> bool {
        let fragment = &self.fragments[index];
        let later = &self.fragments[index + 1..];
        let next = later
            .iter()
            .find(|next| !matches!(next.kind, FragmentKind::Prose(_)));
        // A star on a later line may be one that a save added.
        let is_ended = next.is_some_and(|next| {
            matches!(&next.kind, FragmentKind::Token(Token::End(end)) if end != "*" || next.line == fragment.line)
        });
        let carries_on = match self.latest.map(|latest| &self.fragments[latest]) {
            Some(latest) => {
                let is_list = run.turns > 1 || run.number.is_some() || latest.warning.is_some();
                signs == 0 && is_list && latest.paragraph == fragment.paragraph
            }
            None => {
                (self.has_tags && run.is_first())
                    || later.iter().all(|later| run_of(later).is_none())
            }
        };
        run.turns >= MOVES_OF_A_LIST || is_ended || carries_on
    }

    /// Whether the move numbers leave no doubt: these moves have the number that is due, and the next have a later one.
    fn numbers_count(&self, index: usize, run: &MoveRun, is_new: bool) -> bool {
        let due = if is_new { 0 } else { self.ply };
        let next = self.fragments[index + 1..].iter().find_map(run_of);
        numbered_ply(run) == Some(due) && next.and_then(numbered_ply) > Some(due)
    }

    /// Whether all these moves can be played next.
    fn follows(&mut self, index: usize) -> bool {
        let here = self.referee_at(index);
        let turns = turns_played(&self.fragments[index..=index]);
        let (playable, after) = here.after(&turns);
        let follows = playable == turns.len();
        self.referee = Some(if follows {
            (after, index + 1)
        } else {
            (here, index)
        });
        follows
    }

    fn cut(&mut self, index: usize) {
        self.cuts.push(index);
        self.ends.clear();
        self.number = None;
        self.ply = 0;
        self.referee = None;
    }

    fn has_game(&self) -> bool {
        self.has_tags || self.latest.is_some()
    }

    /// Where the game's moves before this fragment have led.
    fn referee_at(&mut self, index: usize) -> Box<dyn Referee> {
        let first = self.cuts.last().copied().unwrap_or(0);
        let (referee, seen) = self
            .referee
            .take()
            .unwrap_or_else(|| (self.start_at(first), first));
        referee.after(&turns_played(&self.fragments[seen..index])).1
    }

    /// For a game that begins with this fragment. Its tags and its first turn tell its kind and where it starts.
    fn start_at(&self, index: usize) -> Box<dyn Referee> {
        let mut opening = PdnGame::default();
        for fragment in &self.fragments[index..] {
            if let FragmentKind::Token(Token::Tag(tag)) = &fragment.kind {
                opening.tags.push((**tag).clone());
            } else if let Some(run) = run_of(fragment) {
                opening.items = run.written_turns().take(1).collect();
                // Above the tags, moves are a title's.
                if index > 0 || is_played(fragment) {
                    break;
                }
            }
        }
        (self.new_referee)(&opening)
    }
}

/// Text between two games goes with the first, but for a heading and what stands directly above the second.
/// `first` is the second game's first tag or move.
pub fn start_of_game(above: &[Fragment], first: &Fragment) -> usize {
    let is_text = |fragment: &Fragment| {
        fragment.kind.as_prose().is_some()
            || matches!(
                fragment.kind,
                FragmentKind::Token(Token::Item(Item::Note(_)))
            )
    };
    let Some(last) = above.iter().rposition(|fragment| !is_text(fragment)) else {
        return 0;
    };
    let end = &above[last];
    let is_next_games = |fragment: &Fragment| {
        fragment.is_heading
            || (fragment.paragraph == first.paragraph && fragment.paragraph != end.paragraph)
            || (fragment.line == first.line && fragment.line != end.line)
    };
    let between = &above[last + 1..];
    last + 1
        + between
            .iter()
            .position(is_next_games)
            .unwrap_or(between.len())
}

/// Makes prose of what looked like a game's end.
fn set_aside(fragment: &mut Fragment) {
    if let FragmentKind::Token(Token::End(written)) = &mut fragment.kind {
        fragment.kind = FragmentKind::Prose(std::mem::take(written));
    }
}

/// Old books print a game down the columns of a table. It is read so if more of it is legal that way.
fn read_down_columns(fragments: &mut [Fragment], start: &dyn Referee) {
    let across = start.after(&turns_ahead(fragments)).0;
    if across >= TURNS_AHEAD {
        return;
    }
    let mut cells = Vec::new();
    let mut rows = 0;
    while let Some(Fragment {
        kind: FragmentKind::Run(run),
        paragraph,
        ..
    }) = fragments.get(rows)
        && run.turns == run.items.len()
    {
        let columns = run.written_turns().enumerate();
        cells.extend(columns.map(|(column, turn)| ((*paragraph, column), turn)));
        rows += 1;
    }
    cells.sort_by_key(|(place, _)| *place);
    let items: Vec<_> = cells.into_iter().map(|(_, turn)| turn).collect();
    if start.after(&items).0 <= across.max(2) {
        return;
    }
    for row in &mut fragments[..rows] {
        row.kind = FragmentKind::Run(MoveRun::default());
    }
    fragments[0].kind = FragmentKind::Run(MoveRun {
        turns: items.len(),
        items,
        ..MoveRun::default()
    });
    fragments[0].warning = Some("the moves are read down the columns, as only that fits");
}

/// The turns of the first fragment and a few more, up to anything that may begin another game.
fn turns_ahead(fragments: &[Fragment]) -> Vec<(usize, Item)> {
    let mut turns = Vec::new();
    let enough = run_of(&fragments[0]).map_or(0, |run| run.turns) + TURNS_AHEAD;
    for (index, fragment) in fragments.iter().enumerate() {
        let is_sign = matches!(fragment.kind, FragmentKind::Token(Token::End(_)))
            || run_of(fragment).is_some_and(MoveRun::is_first)
            || fragment.is_heading;
        if (index > 0 && is_sign) || turns.len() >= enough {
            break;
        }
        turns.extend(
            run_of(fragment)
                .into_iter()
                .flat_map(MoveRun::written_turns),
        );
    }
    turns
}

fn turns_played(fragments: &[Fragment]) -> Vec<(usize, Item)> {
    let runs = fragments
        .iter()
        .filter(|fragment| is_played(fragment))
        .filter_map(run_of);
    runs.flat_map(MoveRun::written_turns).collect()
}

/// Moves of the main line, doubtful or not.
fn run_of(fragment: &Fragment) -> Option<&MoveRun> {
    match &fragment.kind {
        FragmentKind::Run(run) | FragmentKind::Doubtful(run, _) if run.is_main_line() => Some(run),
        _ => None,
    }
}

/// How many turns come before these moves, going by their number.
fn numbered_ply(run: &MoveRun) -> Option<usize> {
    let (number, is_second_half) = run.number?;
    Some(number.checked_sub(1)?.checked_mul(2)? + usize::from(is_second_half))
}

fn is_played(fragment: &Fragment) -> bool {
    matches!(&fragment.kind, FragmentKind::Run(run) if run.is_main_line())
}
