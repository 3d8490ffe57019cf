//! A game's tags, and the names of those that mean something to the program.

use crate::game::Seat;

pub const BLACK: &str = "Black";
pub const WHITE: &str = "White";
pub const DATE: &str = "Date";
pub const EVENT: &str = "Event";
pub const FEN: &str = "FEN";
pub const GAME_TYPE: &str = "GameType";
pub const RESULT: &str = "Result";
pub const SET_UP: &str = "SetUp";
pub const TIME_CONTROL: &str = "TimeControl";
pub const VERSION: &str = "Version";
const OUR_PREFIX: &str = "Pqs";
/// Ours, because the Termination tag of other programs does not say who resigned.
pub const TERMINATION: &str = "PqsTermination";
/// Ours. It marks a game that `pqs analyse` wrote, which a later review may replace.
pub const REVIEW: &str = "PqsReview";

/// Ours. It marks a game whose text has grown, in the writing, past the size that any other may have.
pub const LARGE: &str = "PqsLarge";

/// The tags that every saved game has, in the standard's order.
pub const ROSTER: [&str; 7] = [EVENT, "Site", DATE, "Round", BLACK, WHITE, RESULT];
const ABOUT_THE_END: [&str; 3] = [RESULT, "PlyCount", "Termination"];
pub const UNKNOWN: &str = "?";

const PERSON: &str = "Player";
const COMPUTER: &str = "pqs";

/// Who makes a side's turns.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Player {
    #[display("{PERSON}")]
    Person,
    /// With its strength in words.
    #[display("{COMPUTER} ({_0})")]
    Computer(String),
}

/// The proper spelling of a standard tag's name, given in any case.
pub fn standard_name(name: &str) -> Option<&'static str> {
    ROSTER
        .into_iter()
        .chain([FEN, GAME_TYPE])
        .find(|standard| standard.eq_ignore_ascii_case(name))
}

/// Whether either game's records have this tag written for them, so that nobody may set it.
pub fn is_derived(name: &str) -> bool {
    let is_ours = name
        .get(..OUR_PREFIX.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(OUR_PREFIX));
    is_ours
        || [FEN, SET_UP, GAME_TYPE, VERSION]
            .iter()
            .any(|derived| derived.eq_ignore_ascii_case(name))
}

/// Whether a tag describes the game's end or length, and so goes when those change.
pub fn is_about_the_end(name: &str) -> bool {
    ABOUT_THE_END
        .iter()
        .any(|listed| listed.eq_ignore_ascii_case(name))
}

/// The tag that names a side's player.
pub fn name_of_side(seat: Seat) -> &'static str {
    match seat {
        Seat::First => BLACK,
        Seat::Second => WHITE,
    }
}

/// A value says nothing if it is only question marks, as in `????.??.??`.
pub fn is_known(value: &str) -> bool {
    !value.trim_matches(['?', '.', ' ']).is_empty()
}

/// Names and values, in the file's order. A name is found in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(pub Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(given, _)| given.eq_ignore_ascii_case(name))
            .map(|(_, value)| &**value)
    }

    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| is_known(value))
    }

    pub fn player(&self, seat: Seat) -> Option<&str> {
        self.known(name_of_side(seat))
    }

    /// Whether a side is named as [`Self::credit`] names one that only the computer has played.
    pub fn is_computers(&self, seat: Seat) -> bool {
        self.player(seat)
            .is_some_and(|name| name.starts_with(&format!("{COMPUTER} (")))
    }

    /// The others keep their order.
    pub fn put_roster_first(&mut self) {
        let rank = |name: &str| {
            ROSTER
                .iter()
                .position(|listed| listed.eq_ignore_ascii_case(name))
        };
        self.0
            .sort_by_key(|(name, _)| rank(name).unwrap_or(ROSTER.len()));
    }

    /// Names a side after one who has just moved for it, beside the other if both have. A given name is kept.
    pub fn credit(&mut self, seat: Seat, player: &Player) {
        let name = name_of_side(seat);
        let so_far = self.known(name).unwrap_or_default();
        let (had_person, rest) = so_far
            .strip_prefix(PERSON)
            .map_or((false, so_far), |rest| (true, rest));
        let computer = rest.strip_prefix(" and ").unwrap_or(rest);
        let value = match player {
            _ if !rest.is_empty() && !computer.starts_with(&format!("{COMPUTER} (")) => return,
            Player::Person if computer.is_empty() => PERSON.to_owned(),
            Player::Person => format!("{PERSON} and {computer}"),
            Player::Computer(_) if had_person => format!("{PERSON} and {player}"),
            Player::Computer(_) => player.to_string(),
        };
        self.set(name, &value);
    }

    /// A tag that is already there keeps its place.
    pub fn set(&mut self, name: &str, value: &str) {
        let place = self
            .0
            .iter()
            .position(|(given, _)| given.eq_ignore_ascii_case(name));
        self.take(name);
        self.0.insert(
            place.unwrap_or(self.0.len()),
            (name.to_owned(), value.to_owned()),
        );
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let value = self.get(name).map(str::to_owned);
        self.0
            .retain(|(given, _)| !given.eq_ignore_ascii_case(name));
        value
    }

    /// Whether the Result tag gives a win or a draw.
    pub fn state_a_result(&self) -> bool {
        matches!(self.get(RESULT), Some("1-0" | "0-1" | "1/2-1/2"))
    }

    /// Drops the tags that describe the game's end or length.
    pub fn forget_end(&mut self) {
        self.0.retain(|(name, _)| !is_about_the_end(name));
    }

    /// Whether a side is named, and only as [`Self::credit`] names one.
    pub fn name_only_our_players(&self) -> bool {
        let names: Vec<&str> = [BLACK, WHITE]
            .into_iter()
            .filter_map(|side| self.known(side))
            .collect();
        let is_ours =
            |name: &&str| name.starts_with(PERSON) || name.starts_with(&format!("{COMPUTER} ("));
        !names.is_empty() && names.iter().all(is_ours)
    }
}

/// Whether a text is a date as PDN writes one: `1970.11.03`, with question marks for what is not known.
pub fn is_date(text: &str) -> bool {
    let is_within = |part: &str, figures: usize, highest: u32| {
        let is_unknown = part.contains('?')
            && part
                .bytes()
                .all(|byte| byte == b'?' || byte.is_ascii_digit());
        let is_number = part.bytes().all(|byte| byte.is_ascii_digit())
            && part
                .parse::<u32>()
                .is_ok_and(|number| (1..=highest).contains(&number));
        part.len() == figures && (is_unknown || is_number)
    };
    let parts: Vec<&str> = text.split('.').collect();
    let [year, month, day] = parts[..] else {
        return false;
    };
    is_within(year, 4, 9999) && is_within(month, 2, 12) && is_within(day, 2, 31)
}
