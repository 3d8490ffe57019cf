//! The study pane: the exercise in hand, the advice, the course of the game, and a game's moves and comment.
//!
//! It appears only when there is something to put in it. Its parts share its rows by need.

mod course;
mod text;

use ratatui::layout::{Margin, Rect};

pub use self::course::draw as draw_course;
use self::text::TextRow;
use super::canvas::{Canvas, Corner};
use crate::dialogue::StudyView;

/// From the frame to the text.
const MARGIN: Margin = Margin::new(2, 1);
/// The kibitzer's rows are kept for it while it has nothing to say, so that the paper does not jump at each move.
const KIBITZER_ROWS: usize = 3;
/// A pane this tall has room for a blank row between its parts.
const ROOMY: u16 = 16;

/// From the top of the pane to its bottom.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Notices,
    Heading,
    Advice,
    Course,
    Moves,
    Comment,
}

const PARTS: [Part; 6] = [
    Part::Notices,
    Part::Heading,
    Part::Advice,
    Part::Course,
    Part::Moves,
    Part::Comment,
];
const ALL: usize = usize::MAX;
/// Each part in turn gets up to so many rows in all, until none are left.
const CLAIMS: [(Part, usize); 15] = [
    (Part::Notices, ALL),
    (Part::Advice, 1),
    (Part::Moves, 1),
    (Part::Course, course::FEWEST_ROWS),
    (Part::Comment, 2),
    (Part::Heading, 1),
    (Part::Moves, 2),
    (Part::Advice, KIBITZER_ROWS),
    (Part::Heading, 4),
    (Part::Comment, ALL),
    (Part::Moves, 5),
    (Part::Course, course::MOST_ROWS),
    (Part::Heading, ALL),
    (Part::Advice, ALL),
    (Part::Moves, ALL),
];

#[derive(Default)]
pub struct StudyPane {
    /// The comment last drawn, which of its pages was shown, and how many it had.
    comment: String,
    page: usize,
    pages: usize,
}

impl StudyPane {
    /// Shows more of a long comment, and after its end its start. Says whether there is such a comment.
    pub fn turn_page(&mut self) -> bool {
        self.page = (self.page + 1) % self.pages.max(1);
        self.pages > 1
    }

    pub fn hide(&mut self) {
        self.pages = 0;
    }

    pub fn draw(&mut self, canvas: &mut Canvas, frame: Rect, study: &StudyView) {
        canvas.framed(frame, "STUDY", canvas.inks.tube);
        if study.advice_depth > 0 {
            canvas.note(
                frame,
                Corner::TopRight,
                &format!("depth {}", study.advice_depth),
            );
        }
        self.hide();
        let inside = frame.inner(MARGIN);
        let wanted = PARTS.map(|part| rows_of(part, canvas, study, inside.width).len());
        let gap = u16::from(inside.height >= ROOMY);
        let gaps = gap * (wanted.iter().filter(|&&rows| rows > 0).count() as u16).saturating_sub(1);
        let mut y = inside.y;
        for (part, height) in PARTS
            .into_iter()
            .zip(share(wanted, inside.height - gaps))
            .filter(|&(_, rows)| rows > 0)
        {
            let area = Rect {
                y,
                height,
                ..inside
            };
            y += height + gap;
            let rows = rows_of(part, canvas, study, area.width);
            let first = match part {
                Part::Course => {
                    course::draw(canvas, area, study);
                    continue;
                }
                Part::Moves => text::first_in_sight(&rows, height.into()),
                Part::Comment => {
                    self.open_comment(
                        canvas,
                        frame,
                        &study.comment,
                        rows.len().div_ceil(height.into()),
                    ) * usize::from(height)
                }
                Part::Notices | Part::Heading | Part::Advice => 0,
            };
            text::draw(canvas, area, &rows[first..]);
        }
    }

    /// Gives the page to show. If there are others, the frame says how to see them.
    fn open_comment(
        &mut self,
        canvas: &mut Canvas,
        frame: Rect,
        comment: &str,
        pages: usize,
    ) -> usize {
        if self.comment != comment || self.page >= pages {
            self.comment = comment.to_owned();
            self.page = 0;
        }
        self.pages = pages;
        if pages > 1 {
            canvas.note(
                frame,
                Corner::BottomLeft,
                &format!("comment {}/{pages}: Space turns", self.page + 1),
            );
        }
        self.page
    }
}

/// The height of the frame that this study would like, at a given width. It is 0 if there is nothing to show.
pub fn wanted_height(canvas: &Canvas, study: &StudyView, width: u16) -> u16 {
    let width = width.saturating_sub(2 * MARGIN.horizontal);
    match PARTS
        .iter()
        .map(|&part| rows_of(part, canvas, study, width).len())
        .sum::<usize>()
    {
        0 => 0,
        // A game's pane keeps one size while it is stepped through.
        _ if !study.turns.is_empty() => u16::MAX,
        rows => u16::try_from(rows + usize::from(2 * MARGIN.vertical)).unwrap_or(u16::MAX),
    }
}

/// All that a part would show, given room. The graph's rows are blank.
fn rows_of(part: Part, canvas: &Canvas, study: &StudyView, width: u16) -> Vec<TextRow> {
    let inks = canvas.inks;
    let wrapped = |words: &str, ink| text::wrapped(canvas, words, width, ink);
    match part {
        Part::Notices => {
            let notices = [
                (&study.exercise, inks.reading),
                (&study.threat, inks.refusal),
            ];
            notices
                .into_iter()
                .flat_map(|(notice, ink)| wrapped(notice.as_deref().unwrap_or(""), ink))
                .collect()
        }
        Part::Heading => text::heading(canvas, &study.heading, width),
        Part::Advice => {
            let mut rows = text::advice(canvas, &study.advice, width);
            if study.kibitzer_is_on && study.exercise.is_none() {
                if rows.is_empty() {
                    rows = wrapped("The kibitzer waits. KI ends it", inks.number);
                }
                rows.resize_with(rows.len().max(KIBITZER_ROWS), TextRow::default);
            }
            rows
        }
        Part::Course if study.course.is_empty() => Vec::new(),
        Part::Course if study.turns.is_empty() => vec![TextRow::default(); course::FEWEST_ROWS + 2],
        Part::Course => vec![TextRow::default(); course::MOST_ROWS],
        Part::Moves => text::moves(canvas, study, width),
        Part::Comment => wrapped(&study.comment, inks.comment),
    }
}

/// How many rows each part gets.
fn share(wanted: [usize; PARTS.len()], height: u16) -> [u16; PARTS.len()] {
    let mut given = [0; PARTS.len()];
    let mut left = usize::from(height);
    for (part, most) in CLAIMS {
        let had = given[part as usize];
        let mut rows = most.min(wanted[part as usize]).min(had + left);
        if part == Part::Course {
            // The graph leaves half the pane to the moves.
            let half = usize::from(height / 2).max(course::FEWEST_ROWS);
            rows = course::usable_rows(if wanted[Part::Moves as usize] > 0 {
                rows.min(half)
            } else {
                rows
            });
        }
        given[part as usize] = rows;
        left = left + had - rows;
    }
    given.map(|rows| rows as u16)
}
