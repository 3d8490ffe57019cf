//! Who moved first, and so who won, by a record's own tags and its result in figures or words.
//!
//! Our first player is Black, as PDN's is. Today's official rules have Red against White, and some sites have White
//! move first.

use super::game::{Fault, PdnGame, Tag};
use super::token::{self, Token};
use crate::game::{Outcome, Seat};
use crate::record::tags::{self, BLACK, WHITE};

const RED: &str = "Red";
const WINS: [&str; 3] = ["wins", "won", "win"];
const LOSES: [&str; 5] = ["resigns", "resigned", "loses", "lost", "forfeits"];
const DRAWN: [&str; 4] = ["draw", "drawn", "tie", "tied"];
/// What may stand round a result and add nothing to it, as in "and Black won on time".
const FILLING: &str = "a agreed agreement and by etc for game has here is on repetition resignation result the then time was";
/// No result in words is longer.
const LONGEST_RESULT: usize = 100;

/// Which seat each colour has in one record.
#[derive(Clone, Copy, Default)]
pub struct Colours {
    white_starts: bool,
    /// If the tags show it. Otherwise Red is taken for the second player, as here and in old books.
    red: Option<Seat>,
}

/// A result that the text claims. The board, or another claim, may disagree.
pub struct StatedResult<'a> {
    pub outcome: Outcome,
    /// It names Red, and no tag shows which side that is.
    pub is_assumed: bool,
    pub written: &'a str,
    pub line: usize,
}

impl Colours {
    /// For a game whose players have been named by [`name_players`].
    pub fn of(pdn: &PdnGame) -> Self {
        let is_red = |name| {
            let player = player(pdn, name);
            player.is_some_and(|player| player.eq_ignore_ascii_case(RED))
                || (player.is_some() && player == self::player(pdn, RED))
        };
        let red = match (is_red(BLACK), is_red(WHITE)) {
            (true, false) => Some(Seat::First),
            (false, true) => Some(Seat::Second),
            _ => None,
        };
        Self {
            white_starts: white_starts(pdn),
            red,
        }
    }

    /// Those of its Result tags, then those after its moves. Any that had to be assumed comes last.
    pub fn stated_results(self, pdn: &PdnGame) -> Vec<StatedResult<'_>> {
        let tagged = pdn.tags.iter().filter(|tag| tag.name == tags::RESULT);
        let closing = pdn.closing_results.iter().map(|(line, text)| (*line, text));
        let mut stated = Vec::new();
        for (line, written) in tagged.map(|tag| (tag.line, &tag.value)).chain(closing) {
            if let Some(outcome) = self.read_result(written) {
                let names_red = words(written).iter().any(|word| is_red(word));
                stated.push(StatedResult {
                    outcome,
                    is_assumed: names_red && self.red.is_none(),
                    written,
                    line,
                });
            }
        }
        stated.sort_by_key(|result| result.is_assumed);
        stated
    }

    /// The result that the whole of `text` states: `1-0`, `Drawn`, `and White wins`, `Black resigned` or `B.W.`
    pub fn read_result(self, text: &str) -> Option<Outcome> {
        if text.len() > LONGEST_RESULT {
            return None;
        }
        let (text, figures) = token::split_while(text, |character| !character.is_numeric());
        let mut words = words(text);
        words.retain(|word| !FILLING.split(' ').any(|filling| filling == word));
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let outcome = match words[..] {
            [] => return in_figures(figures),
            [word] if DRAWN.contains(&word) => Outcome::Draw,
            [initials @ ("bw" | "ww" | "rw")] => Outcome::Win(self.seat(&initials[..1])?),
            [initial @ ("b" | "w" | "r"), "w"] => Outcome::Win(self.seat(initial)?),
            [side, word] | [word, side] if WINS.contains(&word) => Outcome::Win(self.seat(side)?),
            [side, word] if LOSES.contains(&word) => Outcome::Win(!self.seat(side)?),
            _ => return None,
        };
        if !figures.is_empty() && in_figures(figures) != Some(outcome) {
            return None;
        }
        Some(outcome)
    }

    /// The seat that a word in lower case names.
    pub fn seat(self, word: &str) -> Option<Seat> {
        let black = if self.white_starts {
            Seat::Second
        } else {
            Seat::First
        };
        match word {
            "black" | "b" => Some(black),
            "white" | "w" => Some(!black),
            "red" | "r" => Some(self.red.unwrap_or(Seat::Second)),
            "x" => Some(Seat::First),
            "o" => Some(Seat::Second),
            _ => None,
        }
    }
}

pub fn is_result(text: &str) -> bool {
    Colours::default().read_result(text).is_some()
}

/// "Win" and "draw" do not, since they are the aim in a problem's title.
pub fn tells_of_result(word: &str) -> bool {
    matches!(word, "wins" | "won" | "drawn" | "resigns" | "resigned")
}

fn is_red(word: &str) -> bool {
    matches!(word, "red" | "r" | "rw")
}

/// The first figure is the first player's, whatever the colours.
fn in_figures(text: &str) -> Option<Outcome> {
    let (Token::End(result), length) = token::scan(text, 0)? else {
        return None;
    };
    match result.as_str() {
        _ if text[length..].contains(char::is_alphanumeric) => None,
        "1-0" => Some(Outcome::Win(Seat::First)),
        "0-1" => Some(Outcome::Win(Seat::Second)),
        "1/2-1/2" => Some(Outcome::Draw),
        _ => None,
    }
}

/// In lower case, and without punctuation.
pub fn words(text: &str) -> Vec<String> {
    text.split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// The second field of American checkers' GameType, as in `21,W,8,8,A0,0`, is the colour that starts.
pub fn white_starts(pdn: &PdnGame) -> bool {
    let Some(tag) = pdn.tag(tags::GAME_TYPE) else {
        return false;
    };
    let mut fields = tag.value.split(',').map(str::trim);
    fields.next() == Some("21") && matches!(fields.next(), Some("W" | "w"))
}

fn player<'a>(pdn: &'a PdnGame, name: &str) -> Option<&'a str> {
    let value = &pdn.tag(name)?.value;
    tags::is_known(value).then_some(value)
}

/// Makes the Black tag name the first player, and the White tag the second.
pub fn name_players(pdn: &mut PdnGame) {
    if white_starts(pdn) {
        exchange_colours(pdn);
    }
    for (given, name) in [("P1", BLACK), ("P2", WHITE)] {
        fill_in(pdn, name, given);
    }
    match (player(pdn, BLACK), player(pdn, WHITE), player(pdn, RED)) {
        (None, Some(white), Some(red)) if white != red => fill_in(pdn, BLACK, RED),
        (Some(black), None, Some(red)) if black != red => fill_in(pdn, WHITE, RED),
        _ => {}
    }
}

/// By the starts of the names, so that WhiteElo goes with White.
fn exchange_colours(pdn: &mut PdnGame) {
    let names_colours = [BLACK, WHITE]
        .iter()
        .any(|name| player(pdn, name).is_some());
    if let Some(tag) = pdn.tag(tags::GAME_TYPE)
        && (names_colours || pdn.has_set_up())
    {
        let cause = "White moves first in this game, so the colours are exchanged: the first player is Black here";
        pdn.warnings.push(Fault::new(tag.line, cause));
    }
    for tag in &mut pdn.tags {
        if let Some(rest) = tag.name.strip_prefix(BLACK) {
            tag.name = format!("{WHITE}{rest}");
        } else if let Some(rest) = tag.name.strip_prefix(WHITE) {
            tag.name = format!("{BLACK}{rest}");
        }
    }
}

fn fill_in(pdn: &mut PdnGame, name: &str, given: &str) {
    if player(pdn, name).is_some() || player(pdn, given).is_none() {
        return;
    }
    let Some(tag) = pdn.tag(given).cloned() else {
        return;
    };
    let name = name.to_owned();
    pdn.tags.retain(|unknown| unknown.name != name);
    pdn.tags.push(Tag { name, ..tag });
}
