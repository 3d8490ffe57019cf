//! The buffer that a frame is drawn on, with the few ways of drawing that every part of the screen uses.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Widget};

use super::theme::{Figure, Glyphs, Inks};
use crate::game::SpotId;
use crate::panel::Switch;
use crate::teletype::{self, wrap_at};

/// What stands either side of the place where the pen points.
pub const PEN: [&str; 2] = ["[", "]"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClickTarget {
    Spot(SpotId),
    LightSquare,
    Switch(Switch),
    Key(PanelKey),
    /// A line of advice by its rank, and its first move.
    Advice(usize, String),
    /// Anything that stands for these typed lines.
    Types(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelKey {
    Start,
    Continue,
}

impl PanelKey {
    /// What pressing it types.
    pub fn command(self) -> &'static str {
        match self {
            Self::Start => "ST",
            Self::Continue => "CO",
        }
    }
}

#[derive(Clone, Copy)]
pub enum Corner {
    TopRight,
    BottomLeft,
}

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub inks: &'a Inks,
    pub glyphs: &'a Glyphs,
    /// What a click would hit, and where. Of two in one place, the later wins.
    pub targets: Vec<(Rect, ClickTarget)>,
}

impl Canvas<'_> {
    /// Writes over what is there, keeping only its background. Gives the column after the text.
    pub fn write(&mut self, x: u16, y: u16, text: &str, style: Style) -> u16 {
        if !self.buffer.area.contains(Position { x, y }) {
            return x;
        }
        let style = Style {
            sub_modifier: !style.add_modifier,
            ..style
        };
        self.buffer.set_stringn(x, y, text, usize::MAX, style).0
    }

    pub fn write_centred(&mut self, middle: Position, text: &str, style: Style) {
        self.write(
            middle.x.saturating_sub(width(text) / 2),
            middle.y,
            text,
            style,
        );
    }

    pub fn figure(&mut self, middle: Position, figure: Figure, style: Style) {
        for (row, y) in figure.into_iter().zip(middle.y - 1..) {
            self.write_centred(Position { y, ..middle }, row, style);
        }
    }

    /// Puts a pair of characters `reach` columns either side of `middle`.
    pub fn flank(&mut self, middle: Position, reach: u16, [left, right]: [&str; 2], style: Style) {
        self.write(middle.x - reach, middle.y, left, style);
        self.write(middle.x + reach, middle.y, right, style);
    }

    /// Draws a titled frame, paints its inside in the style `face`, and gives the inside.
    pub fn framed(&mut self, area: Rect, title: &str, face: Style) -> Rect {
        let title = Line::from(vec![
            self.glyphs.border.horizontal_top.into(),
            Span::styled(format!(" {title} "), self.inks.legend),
        ]);
        let frame = Block::bordered()
            .border_set(self.glyphs.border)
            .border_style(self.inks.frame)
            .title(title);
        let inside = frame.inner(area);
        frame.render(area, self.buffer);
        self.buffer.set_style(inside, face);
        inside
    }

    /// A few words set into a frame.
    pub fn note(&mut self, frame: Rect, corner: Corner, words: &str) {
        let room = frame.inner(Margin::new(2, 0));
        let words = format!(" {} ", self.printable(words));
        let (x, y) = match corner {
            Corner::TopRight => (
                room.right().saturating_sub(width(&words)).max(room.x),
                room.top(),
            ),
            Corner::BottomLeft => (room.x, room.bottom() - 1),
        };
        self.buffer
            .set_stringn(x, y, words, room.width.into(), self.inks.legend);
    }

    /// Text in the characters that the terminal has.
    pub fn printable(&self, text: &str) -> String {
        if self.glyphs.unicode {
            text.to_owned()
        } else {
            teletype::ascii(text)
        }
    }

    /// Rules `count` by `count` cells. Each has a line along its top and its left, and one more closes the grid.
    pub fn grid(&mut self, corner: Position, cell: Size, count: u16, style: Style) {
        let rule = self.glyphs.rule;
        let crossings = [
            [rule.top_left, rule.horizontal_down, rule.top_right],
            [rule.vertical_right, rule.cross, rule.vertical_left],
            [rule.bottom_left, rule.horizontal_up, rule.bottom_right],
        ];
        let part = |offset: u16, pitch: u16| {
            usize::from(offset > 0) + usize::from(offset == pitch * count)
        };
        for down in 0..=cell.height * count {
            for across in 0..=cell.width * count {
                let glyph = match (down % cell.height, across % cell.width) {
                    (0, 0) => crossings[part(down, cell.height)][part(across, cell.width)],
                    (0, _) => rule.horizontal,
                    (_, 0) => rule.vertical,
                    _ => continue,
                };
                self.write(corner.x + across, corner.y + down, glyph, style);
            }
        }
    }
}

pub fn width(text: &str) -> u16 {
    u16::try_from(unicode_width::UnicodeWidthStr::width(text)).unwrap_or(u16::MAX)
}

/// Wraps text to a size. If it is too long, its last row ends with a sign that there is more.
pub fn fit(text: &str, size: Size) -> Vec<String> {
    const MORE: &str = " [...]";
    let mut rows = wrap_at(text, size.width.max(1).into());
    if rows.len() > size.height.into() {
        rows.truncate(size.height.into());
        if let Some(last) = rows.last_mut() {
            *last = wrap_at(last, size.width.saturating_sub(width(MORE)).max(1).into())
                .swap_remove(0)
                + MORE;
        }
    }
    rows
}

/// The top left corner of something of this size in the middle of `area`.
pub fn centred(area: Rect, size: Size) -> Position {
    Position::new(
        area.x + area.width.saturating_sub(size.width) / 2,
        area.y + area.height.saturating_sub(size.height) / 2,
    )
}
