//! The tags that make a record a resume file: where the person stood in it, and who the opponent was.

use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::dialogue::Resume;
use crate::game::{Ending, Seat, Sides};
use crate::record::pdn::ENDINGS;
use crate::record::tags::Tags;
use crate::record::{Origin, Place, Record, Recorded};
use crate::search::{Effort, Seed};

const VERSION_TAG: &str = "PqsResume";
const VERSION: u32 = 3;
const ORIGIN: &str = "PqsOrigin";
const KEPT_TURNS: &str = "PqsKeptTurns";
const TAKEN_BACK_TO: &str = "PqsTakenBackTo";
const BRANCHES: &str = "PqsBranches";
const TURNS_IN_LINE: &str = "PqsTurnsInLine";
const LINE_ENDING: &str = "PqsLineTermination";
const TURNS_PLAYED: &str = "PqsTurnsPlayed";
const OVER: &str = "PqsOver";
/// In version 2: how many turns at the end were taken back.
const TAKEN_BACK: &str = "PqsTakenBack";
const CLOCKS: &str = "PqsClocks";
const COMPUTER: &str = "PqsComputer";
const DEPTH: &str = "PqsDepth";
const LEVEL: &str = "PqsLevel";
const SECONDS: &str = "PqsSeconds";
const SEED: &str = "PqsSeed";
const ALL_TAGS: [&str; 16] = [
    VERSION_TAG,
    ORIGIN,
    KEPT_TURNS,
    TAKEN_BACK_TO,
    BRANCHES,
    TURNS_IN_LINE,
    LINE_ENDING,
    TURNS_PLAYED,
    OVER,
    TAKEN_BACK,
    CLOCKS,
    COMPUTER,
    DEPTH,
    LEVEL,
    SECONDS,
    SEED,
];

const ALL_SIDES: [Sides; 4] = [
    Sides::Neither,
    Sides::Only(Seat::First),
    Sides::Only(Seat::Second),
    Sides::Both,
];
const ORIGINS: [(Origin, &str); 3] = [
    (Origin::Played, "played"),
    (Origin::Loaded, "loaded"),
    (Origin::Continued, "continued"),
];

pub fn with_settings<P: Recorded>(game: Resume<P>) -> Record<P> {
    let mut record = game.record;
    let tags = &mut record.tags;
    // The game may itself have been loaded from a resume file.
    tags.0
        .retain(|(name, _)| !ALL_TAGS.contains(&name.as_str()));
    tags.set(VERSION_TAG, &VERSION.to_string());
    write_place(tags, &game.place);
    tags.set(COMPUTER, sides_name::<P>(game.computer));
    tags.set(SEED, &game.seed.0.to_string());
    match game.effort {
        Effort::Depth(depth) => tags.set(DEPTH, &depth.to_string()),
        Effort::Level(level) => tags.set(LEVEL, &level.to_string()),
        Effort::Time(time) => tags.set(SECONDS, &time.as_secs_f64().to_string()),
    }
    record
}

fn write_place(tags: &mut Tags, place: &Place) {
    tags.set(ORIGIN, name_of(&ORIGINS, place.origin));
    tags.set(KEPT_TURNS, &place.kept_turns.to_string());
    if let Some(turns) = place.taken_back_to {
        tags.set(TAKEN_BACK_TO, &turns.to_string());
    }
    if !place.branches.is_empty() {
        let branches: Vec<String> = place
            .branches
            .iter()
            .map(|(turns, side_line)| format!("{turns}:{side_line}"))
            .collect();
        tags.set(BRANCHES, &branches.join(" "));
    }
    tags.set(TURNS_IN_LINE, &place.turns_in_line.to_string());
    if let Some(ending) = place.line_ending {
        tags.set(LINE_ENDING, name_of(&ENDINGS, ending));
    }
    tags.set(TURNS_PLAYED, &place.turns_played.to_string());
    tags.set(OVER, &place.has_ended.to_string());
    if let Some(clocks) = &place.clocks {
        tags.set(CLOCKS, &clocks.to_string());
    }
}

pub fn read_settings<P: Recorded>(mut record: Record<P>) -> Result<Resume<P>> {
    let place = match record
        .tags
        .get(VERSION_TAG)
        .and_then(|version| version.parse().ok())
    {
        Some(VERSION) => read_place(&record.tags)?,
        Some(version @ (1 | 2)) => read_earlier_place(&record, version)?,
        _ => bail!("its {VERSION_TAG} tag is not a version from 1 to {VERSION}"),
    };
    let tags = &record.tags;
    let computer = read(tags, COMPUTER, |value| {
        ALL_SIDES
            .into_iter()
            .find(|&sides| sides_name::<P>(sides) == value)
    })?;
    let seed = Seed(read(tags, SEED, parsed)?);
    let above_zero = |value: &str| parsed(value).filter(|&number| number > 0);
    let effort = if tags.get(SECONDS).is_some() {
        Effort::Time(read(tags, SECONDS, |value| {
            Duration::try_from_secs_f64(parsed(value)?).ok()
        })?)
    } else if tags.get(LEVEL).is_some() {
        Effort::Level(read(tags, LEVEL, above_zero)?)
    } else {
        Effort::Depth(read(tags, DEPTH, above_zero)?)
    };
    record
        .tags
        .0
        .retain(|(name, _)| !ALL_TAGS.contains(&name.as_str()));
    Ok(Resume {
        record,
        place,
        computer,
        effort,
        seed,
    })
}

fn read_place(tags: &Tags) -> Result<Place> {
    let branch = |text: &str| {
        let (turns, side_line) = text.split_once(':')?;
        Some((parsed(turns)?, parsed(side_line)?))
    };
    let branches = read_if_there(tags, BRANCHES, |value| {
        value.split(' ').map(branch).collect()
    })?;
    let turns_in_line = read(tags, TURNS_IN_LINE, parsed)?;
    Ok(Place {
        branches: branches.unwrap_or_default(),
        turns_in_line,
        line_ending: read_if_there(tags, LINE_ENDING, |value| named::<Ending>(&ENDINGS, value))?,
        turns_played: read(tags, TURNS_PLAYED, |value| {
            parsed(value).filter(|&turns| turns <= turns_in_line)
        })?,
        has_ended: read(tags, OVER, parsed)?,
        origin: read(tags, ORIGIN, |value| named(&ORIGINS, value))?,
        kept_turns: read(tags, KEPT_TURNS, parsed)?,
        taken_back_to: read_if_there(tags, TAKEN_BACK_TO, parsed)?,
        clocks: read_if_there(tags, CLOCKS, parsed)?,
    })
}

/// In versions 1 and 2 the line stood on is always the main line.
fn read_earlier_place<P: Recorded>(record: &Record<P>, version: u32) -> Result<Place> {
    let tags = &record.tags;
    let turns = record.turns().count();
    let turns_played = read(tags, TURNS_PLAYED, |value| {
        parsed(value).filter(|&played| played <= turns)
    })?;
    // Version 1 saved only the turns played, and kept any later ones just for `GO`.
    let mut taken_back = turns - turns_played;
    let mut has_ended = true;
    if version == 2 {
        taken_back = read(tags, TAKEN_BACK, |value| {
            parsed(value).filter(|&count| count <= taken_back)
        })?;
        has_ended = read(tags, OVER, parsed)?;
    }
    // They do not say which turns came from a file. Any may have, unless the tags say that they were played here.
    let kept_turns = if tags.name_only_our_players() {
        0
    } else {
        turns - taken_back
    };
    Ok(Place {
        branches: Vec::new(),
        turns_in_line: turns,
        line_ending: record.ending,
        turns_played,
        has_ended,
        origin: Origin::Played,
        kept_turns,
        taken_back_to: (taken_back > 0).then_some(turns - taken_back),
        clocks: None,
    })
}

fn read<T>(tags: &Tags, name: &str, understand: impl Fn(&str) -> Option<T>) -> Result<T> {
    tags.get(name)
        .and_then(understand)
        .with_context(|| format!("its {name} tag is missing or wrong"))
}

fn read_if_there<T>(
    tags: &Tags,
    name: &str,
    understand: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>> {
    match tags.get(name) {
        Some(_) => read(tags, name, understand).map(Some),
        None => Ok(None),
    }
}

fn parsed<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn name_of<T: PartialEq>(names: &[(T, &'static str)], wanted: T) -> &'static str {
    names
        .iter()
        .find(|(value, _)| *value == wanted)
        .map_or("", |(_, name)| name)
}

fn named<T: Copy>(names: &[(T, &str)], wanted: &str) -> Option<T> {
    names
        .iter()
        .find(|(_, name)| *name == wanted)
        .map(|&(value, _)| value)
}

fn sides_name<P: Recorded>(sides: Sides) -> &'static str {
    match sides {
        Sides::Neither => "neither",
        Sides::Only(seat) => P::seat_name(seat),
        Sides::Both => "both",
    }
}
