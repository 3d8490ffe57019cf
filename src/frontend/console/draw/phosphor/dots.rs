//! The phosphor itself: dots that light where the beam passes, and glow for a while after it has gone.
//!
//! A braille character holds two dots by four.

use std::time::{Duration, Instant};

use ratatui::layout::{Position, Rect};

use crate::frontend::console::draw::canvas::Canvas;
use crate::frontend::console::draw::theme::AFTERGLOW_STEPS;
use crate::scope::{BeamStroke, Brightness, DisplayList, Point};

pub const DOTS_ACROSS: u16 = 2;
pub const DOTS_DOWN: u16 = 4;
const BLANK_BRAILLE: u32 = 0x2800;
/// Each dot's bit in a braille character, by row and column.
const BRAILLE_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// An afterglow sinks through its inks, each for this long.
const FADE_STEP: Duration = Duration::from_millis(180);

/// In a square of this many dots down, all but the faint strokes are two dots wide.
const LARGE_SQUARE: u16 = 16;

/// Where a display list lies on the face, in dots.
#[derive(Clone, Copy)]
pub struct Mapping {
    pub left: u16,
    pub top: u16,
    /// The size of one square.
    pub across: u16,
    pub down: u16,
    /// The squares in a plane and the blank column after it, and the dots that they take. That column may be narrow.
    pub plane_squares: u16,
    pub plane_dots: u16,
}

impl Mapping {
    fn dot(self, point: Point) -> (f32, f32) {
        let plane = (point.x / f32::from(self.plane_squares)).floor();
        let within_plane = point.x - plane * f32::from(self.plane_squares);
        let x = plane * f32::from(self.plane_dots) + within_plane * f32::from(self.across);
        let y = point.y * f32::from(self.down);
        (
            f32::from(self.left) + x.round(),
            f32::from(self.top) + y.round(),
        )
    }

    /// The dots that light round each one that the beam passes, rightwards and downwards.
    fn thickness(self, stroke: &BeamStroke) -> &'static [(usize, usize)] {
        if self.down < LARGE_SQUARE || stroke.brightness == Brightness::Faint {
            &[(0, 0)]
        } else if stroke.points.len() == 1 {
            &[(0, 0), (1, 0), (0, 1), (1, 1)]
        } else {
            &[(0, 0), (1, 0)]
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Dot {
    lit: Option<Brightness>,
    dimmed_at: Option<Instant>,
}

impl Dot {
    /// Only such a dot leaves an afterglow.
    fn is_bright(self) -> bool {
        self.lit > Some(Brightness::Faint)
    }

    /// How far its afterglow has sunk, if it has one.
    fn fade_step(self, now: Instant) -> Option<usize> {
        let age = now - self.dimmed_at?;
        let step = (age.as_millis() / FADE_STEP.as_millis()) as usize;
        (step < AFTERGLOW_STEPS).then_some(step)
    }

    fn next_fade(self, now: Instant) -> Option<Instant> {
        let steps = self.fade_step(now)? as u32 + 1;
        Some(self.dimmed_at? + FADE_STEP * steps)
    }
}

#[derive(Default)]
pub struct Phosphor {
    face: Rect,
    dots: Vec<Dot>,
    /// It was drawn in the last frame.
    is_shown: bool,
    next_change: Option<Instant>,
}

impl Phosphor {
    /// When an afterglow will next sink, if there is one.
    pub fn next_change(&self) -> Option<Instant> {
        self.next_change
    }

    /// A picture that went out of sight leaves no afterglow when the scope comes back.
    pub fn begin_frame(&mut self) {
        if !self.is_shown {
            self.dots.clear();
        }
        self.is_shown = false;
        self.next_change = None;
    }

    /// Draws `list` in place of the last one.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        face: Rect,
        list: &DisplayList,
        mapping: Mapping,
        now: Instant,
    ) {
        if face != self.face {
            self.face = face;
            self.dots.clear();
        }
        self.is_shown = true;
        let lit = self.dots_lit_by(list, mapping);
        self.dots.resize(lit.len(), Dot::default());
        for (dot, lit) in self.dots.iter_mut().zip(lit) {
            let was_bright = dot.is_bright();
            dot.lit = lit;
            if dot.is_bright() {
                dot.dimmed_at = None;
            } else if was_bright {
                dot.dimmed_at = Some(now);
            }
        }
        self.next_change = self.dots.iter().filter_map(|dot| dot.next_fade(now)).min();
        for place in face.positions() {
            self.paint(canvas, place, now);
        }
    }

    fn width(&self) -> usize {
        usize::from(self.face.width) * usize::from(DOTS_ACROSS)
    }

    fn dots_lit_by(&self, list: &DisplayList, mapping: Mapping) -> Vec<Option<Brightness>> {
        let width = self.width();
        let height = usize::from(self.face.height) * usize::from(DOTS_DOWN);
        let mut lit = vec![None; width * height];
        for stroke in &list.strokes {
            for (x, y) in dots_along(stroke, mapping) {
                if x < width && y < height {
                    let dot = &mut lit[y * width + x];
                    *dot = Some(stroke.brightness).max(*dot);
                }
            }
        }
        lit
    }

    /// A character has one ink, so it shows only its brightest kind of dot: any others would spoil a letter's shape.
    fn paint(&self, canvas: &mut Canvas, place: Position, now: Instant) {
        let left = usize::from(place.x - self.face.x) * usize::from(DOTS_ACROSS);
        let top = usize::from(place.y - self.face.y) * usize::from(DOTS_DOWN);
        let mut bright_bits = 0;
        let mut glowing_bits = 0;
        let mut faint_bits = 0;
        let mut brightest = Brightness::Faint;
        let mut freshest = usize::MAX;
        for (row, row_bits) in BRAILLE_BITS.iter().enumerate() {
            for (column, bit) in row_bits.iter().enumerate() {
                let dot = self.dots[(top + row) * self.width() + left + column];
                match (dot.lit, dot.fade_step(now)) {
                    (Some(brightness), _) if dot.is_bright() => {
                        bright_bits |= bit;
                        brightest = brightest.max(brightness);
                    }
                    (_, Some(step)) => {
                        glowing_bits |= bit;
                        freshest = freshest.min(step);
                    }
                    (Some(_), None) => faint_bits |= bit,
                    (None, None) => {}
                }
            }
        }
        let inks = canvas.inks;
        let (bits, ink) = if bright_bits != 0 {
            (bright_bits, inks.phosphor[brightest as usize])
        } else if glowing_bits != 0 {
            (glowing_bits, inks.afterglow[freshest])
        } else {
            (faint_bits, inks.phosphor[Brightness::Faint as usize])
        };
        if bits != 0
            && let Some(braille) = char::from_u32(BLANK_BRAILLE + bits)
        {
            canvas.write(place.x, place.y, braille.encode_utf8(&mut [0; 4]), ink);
        }
    }
}

fn dots_along(stroke: &BeamStroke, mapping: Mapping) -> Vec<(usize, usize)> {
    let mut dots = Vec::new();
    let mut from = mapping.dot(stroke.points[0]);
    for &point in &stroke.points {
        let to = mapping.dot(point);
        for (x, y) in line(from, to) {
            let round_it = mapping.thickness(stroke).iter();
            dots.extend(round_it.map(|(right, down)| (x + right, y + down)));
        }
        from = to;
    }
    dots
}

/// The dots from one to another, with both ends.
fn line(from: (f32, f32), to: (f32, f32)) -> impl Iterator<Item = (usize, usize)> {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs());
    (0..=steps as usize).map(move |step| {
        let share = step as f32 / steps.max(1.0);
        let x = from.0 + (to.0 - from.0) * share;
        let y = from.1 + (to.1 - from.1) * share;
        (x.round() as usize, y.round() as usize)
    })
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;
    use crate::frontend::console::draw::theme::Palette;
    use crate::scope::symbols;

    const FACE: Rect = Rect::new(0, 0, 5, 2);

    /// The smallest square of the checkerboard with one letter in it, as rows of dots.
    fn draw(phosphor: &mut Phosphor, letter: Option<char>, now: Instant) -> Vec<String> {
        let mut list = DisplayList::new(1, 1);
        if let Some(letter) = letter {
            list.add_symbol(symbols::letter(letter), 0, 0, Brightness::Normal);
        }
        let mapping = Mapping {
            left: 0,
            top: 0,
            across: 10,
            down: 8,
            plane_squares: 1,
            plane_dots: 10,
        };
        let theme = Palette::detect(false);
        let mut buffer = Buffer::empty(FACE);
        let mut canvas = Canvas {
            buffer: &mut buffer,
            inks: &theme.inks,
            glyphs: &theme.glyphs,
            targets: Vec::new(),
        };
        phosphor.begin_frame();
        phosphor.draw(&mut canvas, FACE, &list, mapping, now);
        let dot = |x: u16, y: u16| {
            let character = buffer[(x / 2, y / 4)].symbol().chars().next().unwrap();
            let bits = u32::from(character).saturating_sub(BLANK_BRAILLE);
            let bit = BRAILLE_BITS[usize::from(y % 4)][usize::from(x % 2)];
            if bits & bit == 0 { '.' } else { '#' }
        };
        (2..7)
            .map(|y| (3..8).map(|x| dot(x, y)).collect())
            .collect()
    }

    #[test]
    fn the_smallest_letters_are_clean() {
        for (letter, rows) in [
            ('b', ["#....", "#....", "####.", "#...#", "####."]),
            ('r', [".....", "#.##.", "##..#", "#....", "#...."]),
            ('B', ["####.", "#...#", "####.", "#...#", "####."]),
            ('R', ["####.", "#...#", "####.", "#..#.", "#...#"]),
        ] {
            let dots = draw(&mut Phosphor::default(), Some(letter), Instant::now());
            assert_eq!(dots, rows, "{letter}");
        }
    }

    #[test]
    fn a_piece_glows_after_it_has_gone_and_then_nothing_is_due() {
        let mut phosphor = Phosphor::default();
        let start = Instant::now();
        let piece = draw(&mut phosphor, Some('b'), start);
        assert_eq!(phosphor.next_change(), None);

        let moved = start + Duration::from_secs(60);
        let mut frames = vec![draw(&mut phosphor, None, moved)];
        while let Some(due) = phosphor.next_change() {
            assert!(due < moved + Duration::from_secs(1) && frames.len() < 5);
            frames.push(draw(&mut phosphor, None, due));
        }
        assert_eq!(frames.pop().unwrap(), ["....."; 5]);
        assert_eq!(frames, vec![piece; AFTERGLOW_STEPS]);
    }
}
