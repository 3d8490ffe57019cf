//! Settles by the rules what the look of the text left open: which doubtful moves are played, and where a game with
//! no tags begins.

use super::run::Run;
use super::{Kind, Piece, prose};
use crate::record::pdn::game::{Item, PdnGame};
use crate::record::pdn::readings::Referee;
use crate::record::pdn::token::Token;

/// How many turns beyond a run are tried, to tell two readings of it apart.
const TURNS_AHEAD: usize = 12;
/// So many moves in a row are more than a title or a sentence is likely to begin with.
const MOVES_OF_A_LIST: usize = 4;

/// Gives the referee for a game with these tags and this first move.
type NewReferee = fn(&PdnGame) -> Box<dyn Referee>;

/// Parts text that has tags at its top at most. Sound PDN of one game comes back as it is, and no move is tried.
pub fn cut_games(mut pieces: Vec<Piece>, new_referee: NewReferee) -> Vec<Vec<Piece>> {
    let has_tags = pieces.iter().any(Piece::is_tag);
    let is_numbered = pieces
        .iter()
        .filter_map(run_of)
        .any(|run| run.number.is_some());
    let mut cuts = Vec::new();
    // The referee has seen the pieces before this one. It is not asked until there is a doubt.
    let mut referee = (new_referee(&opening(&pieces, true)), 0);
    if !is_numbered {
        read_down_columns(&mut pieces, &*referee.0);
    }
    let mut latest: Option<usize> = None;
    let mut ends: Vec<usize> = Vec::new();
    let mut after_heading = false;
    let mut number = None;
    for index in pieces.iter().position(Piece::is_tag).unwrap_or(0)..pieces.len() {
        let piece = &pieces[index];
        match &piece.kind {
            Kind::Token(Token::End(_)) => match ends.first() {
                // A second result counts only in the paragraph of the first.
                Some(&first) if piece.paragraph != pieces[first].paragraph => {
                    set_aside(&mut pieces[index], false);
                    continue;
                }
                _ => ends.push(index),
            },
            Kind::Token(Token::Bad(_)) if !ends.is_empty() && (has_tags || latest.is_some()) => {
                cuts.push(index);
                ends.clear();
            }
            Kind::Prose(text) => {
                after_heading |= latest.is_some() && prose::heading_length(text).is_some()
            }
            _ => {}
        }
        let Some(run) = run_of(piece) else { continue };
        let is_doubtful = matches!(piece.kind, Kind::Doubtful(..));
        let is_renumbered = latest.is_some() && run.is_first() && number != Some(0);
        let signs =
            usize::from(!ends.is_empty()) + usize::from(after_heading) + usize::from(is_renumbered);
        let mut warning = piece.warning;
        let mut is_new = false;
        if is_doubtful || signs > 0 || !(is_numbered || has_tags) {
            referee = (
                referee.0.after(&turns_played(&pieces[referee.1..index])).1,
                index,
            );
            let start = new_referee(&opening(&pieces[index..], false));
            let ahead = turns_ahead(&pieces[index..]);
            let going_on = referee.0.after(&ahead).0;
            let afresh = start.after(&ahead).0;
            let counts_on = run.number.is_some_and(|(number, _)| number > 1);
            is_new = match signs {
                0 => !is_doubtful && going_on < run.turns && afresh > going_on.max(1),
                _ if latest.is_none() => has_tags && afresh > going_on,
                1 => afresh > going_on || (afresh == going_on && (afresh == 0 || !counts_on)),
                _ => true,
            };
            let playable = if is_new { afresh } else { going_on };
            if is_doubtful {
                let is_in_the_way = || referee.0.after(&ahead[run.turns..]).0 > 0;
                let may_be_last = || is_likely(&pieces, index, latest, signs) && !is_in_the_way();
                if playable < run.turns || (playable == run.turns && !may_be_last()) {
                    continue;
                }
                warning =
                    Some("these moves are played, though words outside braces share their line");
            } else if is_new && signs == 0 {
                warning = Some(
                    "a new game is taken to begin here, as these moves cannot follow the last",
                );
            } else if is_new && signs == 1 && going_on > 0 && going_on == afresh {
                warning = Some(
                    "a new game is taken to begin here, though these moves could follow the last",
                );
            }
            if is_new {
                cuts.push(index);
                referee = (start, index);
            }
        }
        number = run.number.map(|(number, _)| number).or(number);
        pieces[index].warning = warning;
        if let Kind::Doubtful(run, _) = &mut pieces[index].kind {
            pieces[index].kind = Kind::Run(std::mem::take(run));
        }
        for end in ends.drain(..).filter(|_| !is_new) {
            set_aside(&mut pieces[end], has_tags || latest.is_some());
        }
        after_heading = false;
        latest = Some(index);
    }
    // A result before the tags, or with no game at all, ends nothing.
    let first = pieces
        .iter()
        .position(|piece| piece.is_tag() || is_played(piece));
    let first = first.unwrap_or(pieces.len());
    for piece in &mut pieces[..first] {
        set_aside(piece, false);
    }
    let mut games = Vec::new();
    for &cut in cuts.iter().rev() {
        let start = start_of_game(&pieces[..cut], &pieces[cut]);
        games.push(pieces.split_off(start));
    }
    games.push(pieces);
    games.reverse();
    games
}

/// Text between two games goes with the first, but for a heading and what stands directly above the second.
/// `first` is the second game's first tag or move.
pub fn start_of_game(above: &[Piece], first: &Piece) -> usize {
    let is_text = |piece: &Piece| {
        piece.kind.as_prose().is_some()
            || matches!(piece.kind, Kind::Token(Token::Item(Item::Note(_))))
    };
    let Some(last) = above.iter().rposition(|piece| !is_text(piece)) else {
        return 0;
    };
    let end = &above[last];
    let is_next_games = |piece: &Piece| {
        piece
            .kind
            .as_prose()
            .and_then(prose::heading_length)
            .is_some()
            || (piece.paragraph == first.paragraph && piece.paragraph != end.paragraph)
            || (piece.line == first.line && piece.line != end.line)
    };
    let between = &above[last + 1..];
    last + 1
        + between
            .iter()
            .position(is_next_games)
            .unwrap_or(between.len())
}

/// Whether legal doubtful moves are played though no move follows from them: they are a list, they carry on the
/// paragraph of the `latest` moves, a result follows them, or the game has no others.
fn is_likely(pieces: &[Piece], index: usize, latest: Option<usize>, signs: usize) -> bool {
    let piece = &pieces[index];
    let Some(run) = run_of(piece) else {
        return false;
    };
    let next = pieces[index + 1..]
        .iter()
        .find(|next| next.kind.as_prose().is_none() || run_of(next).is_some());
    let is_ended = next.is_some_and(|next| {
        // A star on a later line may be one that a save added.
        matches!(&next.kind, Kind::Token(Token::End(end)) if end != "*" || next.line == piece.line)
    });
    let carries_on = match latest.map(|latest| &pieces[latest]) {
        Some(latest) => {
            let is_list = run.turns > 1 || run.number.is_some() || latest.warning.is_some();
            signs == 0 && is_list && latest.paragraph == piece.paragraph
        }
        None if run.is_first() && pieces[..index].last().is_some_and(Piece::is_tag) => true,
        None => !pieces[index + 1..]
            .iter()
            .any(|later| run_of(later).is_some()),
    };
    run.turns >= MOVES_OF_A_LIST || is_ended || carries_on
}

/// Makes prose of what looked like a game's end. Prose that looks like a result is reported, but a star is not.
fn set_aside(piece: &mut Piece, is_in_game: bool) {
    if let Kind::Token(Token::End(written)) = &mut piece.kind {
        if written == "*" && is_in_game {
            piece.warning =
                Some("the moves go on after this star, so it is not taken for the game's end");
        }
        piece.kind = Kind::Prose(std::mem::take(written));
    }
}

/// Old books print a game down the columns of a table. It is read so if more of it is legal that way.
fn read_down_columns(pieces: &mut [Piece], start: &dyn Referee) {
    let Some(first) = pieces.iter().position(is_played) else {
        return;
    };
    let is_row =
        |piece: &&mut Piece| matches!(&piece.kind, Kind::Run(run) if run.turns == run.items.len());
    let mut rows: Vec<&mut Piece> = pieces[first..].iter_mut().take_while(is_row).collect();
    let mut cells = Vec::new();
    for row in &rows {
        let turns = run_of(row).into_iter().flat_map(|run| &run.items);
        cells.extend(
            turns
                .enumerate()
                .map(|(column, turn)| ((row.paragraph, column), turn.clone())),
        );
    }
    let turns = |cells: &[(_, (usize, Item))]| {
        cells
            .iter()
            .map(|(_, turn)| turn.clone())
            .collect::<Vec<_>>()
    };
    let across = start.after(&turns(&cells)).0;
    cells.sort_by_key(|(place, _)| *place);
    let down = turns(&cells);
    if start.after(&down).0 > across.max(2) {
        for row in &mut rows {
            row.kind = Kind::Run(Run::default());
        }
        rows[0].kind = Kind::Run(Run {
            turns: down.len(),
            items: down,
            ..Run::default()
        });
        rows[0].warning = Some("the moves are read down the columns, as only that fits");
    }
}

/// The turns of the first piece and a few more, up to anything that may begin another game.
fn turns_ahead(pieces: &[Piece]) -> Vec<(usize, Item)> {
    let mut turns = Vec::new();
    let enough = run_of(&pieces[0]).map_or(0, |run| run.turns) + TURNS_AHEAD;
    for (index, piece) in pieces.iter().enumerate() {
        let is_sign = matches!(piece.kind, Kind::Token(Token::End(_)))
            || run_of(piece).is_some_and(Run::is_first)
            || piece
                .kind
                .as_prose()
                .and_then(prose::heading_length)
                .is_some();
        if (index > 0 && is_sign) || turns.len() >= enough {
            break;
        }
        turns.extend(run_of(piece).into_iter().flat_map(Run::written_turns));
    }
    turns
}

fn turns_played(pieces: &[Piece]) -> Vec<(usize, Item)> {
    let runs = pieces
        .iter()
        .filter(|piece| is_played(piece))
        .filter_map(run_of);
    runs.flat_map(Run::written_turns).collect()
}

/// The tags and the first turn, which tell a game's kind and where it starts.
fn opening(pieces: &[Piece], has_tags: bool) -> PdnGame {
    let mut pdn = PdnGame::default();
    for piece in pieces {
        if let Kind::Token(Token::Tag(tag)) = &piece.kind {
            pdn.tags.push((**tag).clone());
            pdn.items.clear();
        } else if let Some(run) = run_of(piece) {
            pdn.items = run.written_turns().take(1).collect();
            if is_played(piece) || !has_tags {
                break;
            }
        }
    }
    pdn
}

/// Moves of the main line, doubtful or not.
fn run_of(piece: &Piece) -> Option<&Run> {
    match &piece.kind {
        Kind::Run(run) | Kind::Doubtful(run, _) if run.is_main_line() => Some(run),
        _ => None,
    }
}

fn is_played(piece: &Piece) -> bool {
    matches!(&piece.kind, Kind::Run(run) if run.is_main_line())
}
