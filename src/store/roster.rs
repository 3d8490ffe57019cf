//! Gives a record the seven tags that PDN calls the roster, in their order. Some programs open no game without them.

use time::OffsetDateTime;

use crate::record::tags::{self, BLACK, DATE, EVENT, Player, ROSTER, Tags, UNKNOWN, WHITE};

const CASUAL_EVENT: &str = "Casual game";

/// In PDN's form, by the local clock.
pub fn today() -> String {
    let now = OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc());
    format!(
        "{:04}.{:02}.{:02}",
        now.year(),
        u8::from(now.month()),
        now.day()
    )
}

/// For a game that was played here. What its tags say already is kept.
pub fn add_occasion(tags: &mut Tags, date: &str) {
    add_unknown(tags, [(EVENT, CASUAL_EVENT), (DATE, date)]);
}

/// Names the sides that have yet to move.
pub fn add_players(tags: &mut Tags, [first, second]: [Player; 2]) {
    add_unknown(
        tags,
        [(BLACK, &*first.to_string()), (WHITE, &*second.to_string())],
    );
}

fn add_unknown(tags: &mut Tags, defaults: [(&str, &str); 2]) {
    for (name, value) in defaults {
        if tags.known(name).is_none() {
            tags.set(name, value);
        }
    }
}

/// Also drops the mark of a review, since a copy is the user's own.
pub fn complete(tags: &mut Tags) {
    tags.take(tags::REVIEW);
    for name in ROSTER {
        let unknown = match name {
            DATE => "????.??.??",
            tags::RESULT => "*",
            _ => UNKNOWN,
        };
        if tags.get(name).is_none() {
            tags.set(name, unknown);
        }
    }
    tags.put_roster_first();
}
