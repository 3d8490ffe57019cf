//! Gives a record the seven tags that PDN calls the roster, in their order. Some programs open no game without them.

use time::{Date, OffsetDateTime};

use crate::record::tags::{self, DATE, EVENT, ROSTER, Tags, UNKNOWN};

const CASUAL_EVENT: &str = "Casual game";

pub fn local_date() -> Date {
    let now = OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc());
    now.date()
}

/// In PDN's form.
pub fn today() -> String {
    let now = local_date();
    format!(
        "{:04}.{:02}.{:02}",
        now.year(),
        u8::from(now.month()),
        now.day()
    )
}

/// For a game that was played here. What its tags say already is kept.
pub fn add_occasion(tags: &mut Tags, date: &str) {
    for (name, value) in [(EVENT, CASUAL_EVENT), (DATE, date)] {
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
