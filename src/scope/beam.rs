//! The beam of a real oscilloscope, steered by a sound card: the left channel is X and the right channel is Y.
//!
//! A sound card passes no direct current. While the beam stays on one side of the screen, the card pulls it towards
//! the middle, and so bends the picture. This is called droop, and much of this file is there to keep it small.

use std::f32::consts::TAU;

use super::display_list::{BeamStroke, Brightness, DisplayList, Point};
use crate::music::{Frame, SampleRate};

/// Half the picture's longer side, as a share of full scale.
const LEVEL: f32 = 0.25;
/// Squares a second, along a faint stroke.
const SPEED: f32 = 12_000.0;
/// How many times longer the beam dwells on a piece.
const DWELL: f32 = 4.0;
/// The beam rests this long at each end of a stroke, since the card's low-pass filter rounds off a jump.
const SETTLING_SECONDS: f32 = 40e-6;
/// A dot takes as long as a stroke of this length.
const DOT_LENGTH: f32 = 0.2;
const FEWEST_PICTURES: u32 = 20;
const MOST_PICTURES: u32 = 200;
/// Cards cut off anywhere from 0 to 10 Hz. Undoing the droop of one in the middle halves the worst error.
const ASSUMED_CUTOFF_HERTZ: f32 = 5.0;
/// In squares. A shorter jump is slow enough to leave a line, and a longer one rings.
const BEST_JUMP: f32 = 3.0;
/// How much droop counts against the length of a jump. It was chosen by looking at plots.
const BALANCE: f32 = 300.0;
/// At 48 kHz this cancels a tone of 20 kHz.
const NEIGHBOURS_SHARE: f32 = 0.536;

/// Which way a positive sample moves the beam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Polarity {
    /// Rightwards and upwards.
    Positive,
    /// Leftwards and downwards, for an oscilloscope's negative inputs.
    Negative,
}

/// Draws one picture again and again. It takes up a new one only when it has finished the old.
pub struct XyBeam {
    polarity: Polarity,
    wanted: Option<DisplayList>,
    /// The picture being drawn, for which `frames` were made.
    drawn: Option<(DisplayList, SampleRate)>,
    frames: Vec<Frame>,
    next: usize,
}

impl XyBeam {
    pub const RATE: SampleRate = SampleRate(48_000);

    pub fn new(polarity: Polarity) -> Self {
        Self {
            polarity,
            wanted: None,
            drawn: None,
            frames: Vec::new(),
            next: 0,
        }
    }

    /// With no list, the beam rests in the middle.
    pub fn show(&mut self, list: Option<DisplayList>) {
        self.wanted = list;
    }

    pub fn is_between_pictures(&self) -> bool {
        self.next == 0
    }

    pub fn frame(&mut self, rate: SampleRate) -> Frame {
        if self.is_between_pictures() {
            let Some(list) = &self.wanted else {
                return [0; 2];
            };
            let is_made = matches!(&self.drawn, Some((drawn, at)) if drawn == list && *at == rate);
            if !is_made {
                self.frames = frames_of(list, rate, self.polarity);
                self.drawn = Some((list.clone(), rate));
            }
        }
        let frame = self.frames[self.next];
        self.next = (self.next + 1) % self.frames.len();
        frame
    }
}

/// One whole picture.
fn frames_of(list: &DisplayList, rate: SampleRate, polarity: Polarity) -> Vec<Frame> {
    let mut paths = paths_of(list, rate);
    let middle = mean(&paths.concat());
    for path in &mut paths {
        move_origin(path, middle);
    }
    let mut points = without_ringing(&in_balanced_order(paths, rate));
    undo_droop(&mut points, rate);
    let middle = mean(&points);
    move_origin(&mut points, middle);

    let half_side = f32::from(list.columns.max(list.rows)) / 2.0;
    let scale = match polarity {
        Polarity::Positive => LEVEL / half_side,
        Polarity::Negative => -LEVEL / half_side,
    };
    let sample = |squares: f32| (squares * scale * f32::from(i16::MAX)).round() as i16;
    points
        .iter()
        .map(|point| [sample(point.x), sample(-point.y)])
        .collect()
}

/// The length of faint line that would take as long to draw. The beam goes slower for any other.
fn exposure(stroke: &BeamStroke) -> f32 {
    let length = stroke.length().max(DOT_LENGTH);
    match stroke.brightness {
        Brightness::Faint => length,
        _ => length * DWELL,
    }
}

/// The brighter strokes come several times. To go slower still, on one side of the screen, would bend them.
fn passes(list: &DisplayList) -> Vec<&BeamStroke> {
    let mut passes = Vec::new();
    for stroke in &list.strokes {
        let count = match stroke.brightness {
            Brightness::Faint | Brightness::Normal => 1,
            Brightness::Bright => 3,
            Brightness::Brightest => 5,
        };
        passes.extend(std::iter::repeat_n(stroke, count));
    }
    passes
}

/// The beam's place in each frame of each stroke.
fn paths_of(list: &DisplayList, rate: SampleRate) -> Vec<Vec<Point>> {
    let settling = (SETTLING_SECONDS * rate.0 as f32).round() as usize;
    let strokes = passes(list);
    // A stroke of n steps has n + 1 points.
    let overhead = strokes.len() * (2 * settling + 1);
    let total_exposure: f32 = strokes.iter().map(|stroke| exposure(stroke)).sum();
    let wanted = overhead + (total_exposure / SPEED * rate.0 as f32) as usize;
    let all_steps = picture_length(wanted, rate).saturating_sub(overhead);

    let mut paths = Vec::new();
    let mut exposure_so_far = 0.0;
    let mut steps_so_far = 0;
    for stroke in strokes {
        // Rounding the running total, and not each stroke's share, gives the picture its exact length.
        exposure_so_far += exposure(stroke);
        let steps =
            (exposure_so_far / total_exposure * all_steps as f32).round() as usize - steps_so_far;
        steps_so_far += steps;
        let step = stroke.length() / steps.max(1) as f32;
        let path = (0..=steps + 2 * settling)
            .map(|frame| stroke.point_at(frame.saturating_sub(settling) as f32 * step));
        paths.push(path.collect());
    }
    paths
}

/// The frames for a picture that wants so many, such that a second holds a whole number of pictures.
fn picture_length(wanted: usize, rate: SampleRate) -> usize {
    let pictures = (FEWEST_PICTURES..=MOST_PICTURES)
        .rfind(|&pictures| {
            rate.0.is_multiple_of(pictures) && (rate.0 / pictures) as usize >= wanted
        })
        .unwrap_or(FEWEST_PICTURES);
    (rate.0 / pictures) as usize
}

fn mean(points: &[Point]) -> Point {
    let count = points.len() as f32;
    Point {
        x: points.iter().map(|point| point.x).sum::<f32>() / count,
        y: points.iter().map(|point| point.y).sum::<f32>() / count,
    }
}

fn move_origin(points: &mut [Point], origin: Point) {
    for point in points {
        point.x -= origin.x;
        point.y -= origin.y;
    }
}

/// Droop follows the running sum of the samples, so each next stroke is one that helps to cancel that sum, and that
/// lies at about the best distance. Outer strokes come first, since at the end nothing would be left to balance them.
fn in_balanced_order(paths: Vec<Vec<Point>>, rate: SampleRate) -> Vec<Point> {
    let mut waiting: Vec<_> = paths.into_iter().map(|path| (mean(&path), path)).collect();
    let mut points: Vec<Point> = Vec::new();
    // In squares times seconds.
    let mut sum = Point::default();
    let sum_after = |sum: Point, middle: Point, frames: usize| {
        let seconds = frames as f32 / rate.0 as f32;
        Point::new(sum.x + middle.x * seconds, sum.y + middle.y * seconds)
    };
    loop {
        let here = points.last().copied().unwrap_or_default();
        let cost = |(middle, path): &(Point, Vec<Point>)| {
            let halfway = sum_after(sum, *middle, path.len() / 2);
            let growth = halfway.x * middle.x + halfway.y * middle.y;
            let jump = here.distance_to(path[0]);
            let outwardness = middle.distance_to(Point::default());
            BALANCE * growth + (jump - BEST_JUMP).abs() - outwardness
        };
        let costs = waiting.iter().map(cost).enumerate();
        let Some((best, _)) = costs.min_by(|one, other| one.1.total_cmp(&other.1)) else {
            return points;
        };
        let (middle, path) = waiting.swap_remove(best);
        sum = sum_after(sum, middle, path.len());
        points.extend(path);
    }
}

/// A card's low-pass filter is steep, and rings for many frames after a sharp jump. So each point is blended with its
/// neighbours, which takes out the highest tones and spreads a jump over three frames.
fn without_ringing(points: &[Point]) -> Vec<Point> {
    let count = points.len();
    let blend = |index: usize| {
        let before = points[(index + count - 1) % count];
        let after = points[(index + 1) % count];
        points[index].towards(before.towards(after, 0.5), NEIGHBOURS_SHARE)
    };
    (0..count).map(blend).collect()
}

/// The inverse of a first-order high-pass filter.
fn undo_droop(points: &mut [Point], rate: SampleRate) {
    let share = TAU * ASSUMED_CUTOFF_HERTZ / rate.0 as f32;
    let mut sum = Point::default();
    for point in points {
        sum.x += point.x;
        sum.y += point.y;
        point.x += share * sum.x;
        point.y += share * sum.y;
    }
}
