//! Reads the history's text. It may be ten years long, so an exercise is followed by its text, and that text
//! becomes a position or a line only once, at the end.

use std::borrow::Cow;
use std::str::FromStr;

use rustc_hash::{FxHashMap, FxHashSet};
use time::Date;

use super::History;
use super::entry::{self, Fields, PlayedGame, Practice, ScoredGame, first_word};
use super::schedule::{Card, Grade};
use crate::game::{Explain, Theme};
use crate::record::Recorded;

pub const HEADER: &str = "pqs history 1";
const FORMAT: &str = "pqs history ";
const VERSION: u32 = 1;
/// The extensions of both games' records, by which a line says whose it is.
const GAMES: [&str; 2] = ["pdn", "ttt"];
/// Older mistakes no longer tell what a person is apt to miss.
const THEMES_COUNTED: usize = 100;

/// The version that a first line gives, if it is one that this program cannot read.
pub fn later_version(text: &str) -> Option<u32> {
    let version = text.lines().next()?.trim().strip_prefix(FORMAT)?;
    version.parse().ok().filter(|&version| version > VERSION)
}

/// For the greeting, which may have only the end of a long history. It then goes by what was missed and has not been
/// known since, as the day on which anything else is due depends on all its tries.
pub fn is_anything_due<P: Recorded + FromStr>(text: &str, is_whole: bool, today: Date) -> bool {
    let lines = numbered_lines(text).filter_map(|(number, line)| Some((number, Fields::of(line)?)));
    let mut lines = lines.peekable();
    // What an entry means may depend on earlier ones of its day.
    if !is_whole && let Some(first_day) = lines.peek().map(|(_, fields)| fields.day) {
        while lines
            .next_if(|(_, fields)| fields.day == first_day)
            .is_some()
        {}
    }
    let mut cards = Cards::default();
    for (number, fields) in lines {
        if fields.game == P::EXTENSION {
            cards.take(number, &fields);
        }
    }
    cards.0.iter().any(|((kind, _), practised)| {
        let is_due = practised.due(*kind).is_some_and(|day| day <= today);
        let is_sure = is_whole || !practised.card.is_known();
        is_due && is_sure && practised.task::<P>(*kind).is_some()
    })
}

impl<P: Recorded + Explain + FromStr> History<P> {
    pub fn read(text: &str, today: Date) -> Self {
        let mut reader = HistoryReader::default();
        let mut damaged = Vec::new();
        for (number, line) in numbered_lines(text) {
            let is_read = match Fields::of(line) {
                Some(fields) if fields.game == P::EXTENSION => {
                    reader.take::<P>(number, &fields).is_some()
                }
                Some(fields) => GAMES.contains(&fields.game),
                None => line.is_empty() || line == HEADER,
            };
            if !is_read {
                damaged.push(number);
            }
        }
        let mut history = Self {
            today,
            unreviewed: reader.latest_unreviewed(&mut damaged),
            overlooked: reader.latest_themes(),
            games: reader.scored,
            lessons: reader.lessons,
            damaged,
            ..Self::empty()
        };
        for position in reader.solved.iter().flat_map(|text| text.parse()) {
            history.problems.insert(position, true);
        }
        history.schedule(reader.cards);
        history.damaged.sort_unstable();
        history
    }

    fn schedule(&mut self, cards: Cards) {
        let mut cards: Vec<_> = cards.0.into_iter().collect();
        cards.sort_by_key(|((kind, _), practised)| (practised.due(*kind), practised.last_line));
        for ((kind, key), practised) in cards {
            let Some(task) = practised.task::<P>(kind) else {
                self.damaged.push(practised.last_line);
                continue;
            };
            match &task {
                Practice::Mistake(_) => {}
                Practice::Problem(position, _) => {
                    let is_known = practised.card.is_known();
                    self.problems.insert(*position, is_known);
                }
                Practice::Line(_) => {
                    self.lines.insert(key.into_owned(), practised.card);
                }
            }
            if let Some(day) = practised.due(kind) {
                self.scheduled.push((day, task));
            }
        }
    }
}

fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim_ascii))
}

/// A line is the same line when its repertoire has come to allow other moves beside its own.
pub(super) fn line_key(text: &str) -> String {
    let own_moves: Vec<&str> = text
        .split_ascii_whitespace()
        .map(|word| word.split_once('/').map_or(word, |(own, _)| own))
        .collect();
    own_moves.join(" ")
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum CardKind {
    Mistake,
    Problem,
    Line,
}

#[derive(Default)]
struct Cards<'a>(FxHashMap<(CardKind, Cow<'a, str>), Practised<'a>>);

#[derive(Default)]
struct Practised<'a> {
    card: Card,
    /// The task as its latest line gives it, and that line's number.
    text: &'a str,
    last_line: usize,
}

impl<'a> Cards<'a> {
    /// None unless the line tells of an exercise.
    fn take(&mut self, number: usize, fields: &Fields<'a>) -> Option<()> {
        let kind = match fields.kind {
            "erred" | "mistake" => CardKind::Mistake,
            "problem" => CardKind::Problem,
            "line" => CardKind::Line,
            _ => return None,
        };
        let (grade, text): (Option<Grade>, _) = if fields.kind == "erred" {
            (None, fields.rest)
        } else {
            let (grade, text) = entry::read_grade(fields.rest)?;
            (Some(grade), text)
        };
        let key = if kind == CardKind::Line && text.contains('/') {
            Cow::Owned(line_key(text))
        } else {
            Cow::Borrowed(text)
        };
        let practised = self.0.entry((kind, key)).or_default();
        practised.text = text;
        practised.last_line = number;
        match grade {
            Some(grade) => practised.card.try_on(fields.day, grade),
            None => practised.card.err(fields.day),
        }
        Some(())
    }
}

impl Practised<'_> {
    /// Only a line comes back without ever having been missed.
    fn due(&self, kind: CardKind) -> Option<Date> {
        if kind != CardKind::Line && !self.card.was_ever_wrong() {
            return None;
        }
        self.card.due()
    }

    fn task<P: Recorded + FromStr>(&self, kind: CardKind) -> Option<Practice<P>> {
        let in_play = |text: &str| text.parse().ok().filter(|at: &P| at.outcome().is_none());
        Some(match kind {
            CardKind::Mistake => Practice::Mistake(in_play(self.text)?),
            CardKind::Problem => {
                let (position, result) = first_word(self.text);
                Practice::Problem(in_play(position)?, entry::read_result(result)?)
            }
            CardKind::Line => Practice::Line(entry::read_line(self.text)?),
        })
    }
}

#[derive(Default)]
struct HistoryReader<'a> {
    cards: Cards<'a>,
    scored: Vec<ScoredGame>,
    /// Each game's text, after its line's number.
    games: Vec<(usize, &'a str)>,
    reviewed: FxHashSet<u32>,
    /// Each with its day and its position.
    themes: Vec<(Date, &'a str, Theme)>,
    lessons: FxHashSet<usize>,
    solved: Vec<&'a str>,
}

impl<'a> HistoryReader<'a> {
    /// None if the line is damaged.
    fn take<P: Recorded + Explain + FromStr>(
        &mut self,
        number: usize,
        fields: &Fields<'a>,
    ) -> Option<()> {
        let rest = fields.rest;
        match fields.kind {
            "game" => {
                let (scored, game) = entry::read_scored(rest)?;
                self.scored.push(scored);
                self.games.push((number, game));
            }
            "reviewed" => {
                self.reviewed.insert(u32::from_str_radix(rest, 16).ok()?);
            }
            "theme" => {
                let (position, name) = first_word(rest);
                let theme = *P::THEMES.iter().find(|theme| theme.name() == name)?;
                self.themes.push((fields.day, position, theme));
            }
            "lesson" => {
                self.lessons.insert(rest.parse().ok()?);
            }
            "solved" => {
                rest.parse::<P>().ok()?;
                self.solved.push(rest);
            }
            _ => self.cards.take(number, fields)?,
        }
        Some(())
    }

    /// Only this game's moves are checked, since to replay every game would take seconds.
    fn latest_unreviewed<P: Recorded + FromStr>(
        &self,
        damaged: &mut Vec<usize>,
    ) -> Option<PlayedGame<P>> {
        for &(number, text) in self.games.iter().rev() {
            if self.reviewed.contains(&entry::id_of(text)) {
                continue;
            }
            match PlayedGame::<P>::read(text) {
                // Its text may have been edited into another spelling of the same game.
                Some(game) if self.reviewed.contains(&game.id()) => {}
                Some(game) => return Some(game),
                None => damaged.push(number),
            }
        }
        None
    }

    /// A position counts once a day, however often it was reviewed or tried.
    fn latest_themes(&self) -> Vec<Theme> {
        let mut seen = FxHashSet::default();
        let latest = self.themes.iter().rev();
        latest
            .filter(|(day, position, _)| seen.insert((*day, *position)))
            .take(THEMES_COUNTED)
            .map(|(_, _, theme)| *theme)
            .collect()
    }
}
