//! Tests `--xy` by plotting its samples through a model of a sound card, and reading the board back from the plot.

use std::f32::consts::{PI, TAU};

use super::oscilloscope::Oscilloscope;
use crate::checkers::Checkers;
use crate::dialogue::View;
use crate::game::{Emphasis, Game, GridPlace, Mark, Picture, Rules, Seat, Shape, SpotId};
use crate::music::{Frame, SampleRate};
use crate::panel::{Control, Controls};
use crate::qubic::Qubic;
use crate::scope::{BeamStroke, Brightness, DisplayList, Point, Polarity, XyBeam, symbols};
use crate::search::Probe;

const RATE: usize = XyBeam::RATE.0 as usize;
const LOW_PASS_HERTZ: f32 = 20_000.0;
/// The card's output is worked out this many times a frame, from this many frames each way.
const OVERSAMPLING: usize = 8;
const REACH: isize = 24;
/// Pixels along a square's side, and those at each edge that belong to the grid.
const PIXELS: usize = 16;
const EDGE: usize = 2;
/// A square that is not this much like a letter is read as empty.
const CLEAR_LIKENESS: f32 = 0.85;

const OPENING: &str = "bbbbbbbbbbbb........rrrrrrrrrrrr";
const KINGS: &str = "R.b.b..bR.b...rB..r.r...B..r.r.B";
const ALL_KINGS: &str = "BRBRRBRBBRBR........RBRBBRBRRBRB";
const WON_CUBE: &str = "X...O.O.....OO..X..OXOX.OXO.X...O.O.XXXX.X......XXOXXXXO.XOOOO.X";

fn picture(letters: &str) -> Picture {
    fn first<G: Game>() -> Picture {
        G::picture(&G::Position::start(), std::iter::empty(), &[])
    }
    let mut picture = match letters.len() {
        32 => first::<Checkers>(),
        _ => first::<Qubic>(),
    };
    for (spot, letter) in picture.spots.iter_mut().zip(letters.chars()) {
        spot.mark = (letter != '.').then_some(Mark {
            letter,
            owner: Seat::First,
            is_king: false,
        });
    }
    picture
}

fn view_of(picture: &Picture) -> View {
    View {
        picture: Some(picture.clone()),
        ..View::default()
    }
}

/// The frames of one picture, found as the shortest period of a whole second.
fn record(view: &View, search: Option<&Probe>, rate: SampleRate) -> Vec<Frame> {
    let mut oscilloscope = Oscilloscope::new(Polarity::Positive);
    oscilloscope.show(view);
    let second: Vec<Frame> = (0..rate.0)
        .map(|_| oscilloscope.frame(rate, search))
        .collect();
    let repeats = |&period: &usize| {
        second.len().is_multiple_of(period) && second[period..] == second[..second.len() - period]
    };
    let period = (1..).find(repeats).unwrap();
    second[..period].to_vec()
}

/// One channel after a first-order high-pass filter and a steep low-pass one, once they have settled.
fn through_card(frames: &[Frame], channel: usize, high_pass_hertz: f32) -> Vec<f32> {
    let mut charge = 0.0;
    let mut passed = vec![0.0; frames.len()];
    for index in (0..frames.len()).cycle().take(10 * frames.len()) {
        passed[index] = f32::from(frames[index][channel]) - charge;
        charge += passed[index] * TAU * high_pass_hertz / RATE as f32;
    }
    let windowed_sinc = |offset: f32| {
        let band = 2.0 * LOW_PASS_HERTZ / RATE as f32;
        let angle = PI * band * offset + 1e-6;
        let window = 0.5 + 0.5 * (PI * offset / (REACH + 1) as f32).cos();
        band * angle.sin() / angle * window
    };
    let mut output = vec![0.0; frames.len() * OVERSAMPLING];
    for phase in 0..OVERSAMPLING {
        for offset in -REACH..=REACH {
            let weight = windowed_sinc(offset as f32 - phase as f32 / OVERSAMPLING as f32);
            for index in 0..frames.len() {
                let source = (index as isize + offset).rem_euclid(frames.len() as isize);
                output[index * OVERSAMPLING + phase] += weight * passed[source as usize];
            }
        }
    }
    output
}

/// The beam's path in squares, with the size and position controls set so that the grid fills the screen.
fn plot(picture: &Picture, high_pass_hertz: f32) -> Vec<Point> {
    let frames = record(&view_of(picture), None, XyBeam::RATE);
    let (columns, rows) = picture.shape.squares();
    let fitted = |channel: usize, squares: u16| -> Vec<f32> {
        let values = through_card(&frames, channel, high_pass_hertz);
        let mut sorted = values.clone();
        sorted.sort_by(f32::total_cmp);
        // The grid's outermost lines are the first and last few of these.
        let outer = sorted.len() / 200;
        let low = sorted[outer];
        let high = sorted[sorted.len() - outer];
        let in_squares = |value: &f32| (value - low) / (high - low) * f32::from(squares);
        values.iter().map(in_squares).collect()
    };
    let upwards = fitted(1, rows);
    let path = fitted(0, columns).into_iter().zip(upwards);
    path.map(|(x, up)| Point::new(x, f32::from(rows) - up))
        .collect()
}

/// The light that falls inside a square with this corner, from a beam that is a little out of focus.
fn patch(path: &[Point], corner: Point) -> Vec<f32> {
    let inside = EDGE..PIXELS - EDGE;
    let mut light = vec![0.0; PIXELS * PIXELS];
    for point in path {
        let x = (point.x - corner.x) * PIXELS as f32;
        let y = (point.y - corner.y) * PIXELS as f32;
        if inside.contains(&(x as usize)) && inside.contains(&(y as usize)) {
            for row in y as usize - 1..=y as usize + 2 {
                for column in x as usize - 1..=x as usize + 2 {
                    let distance = (column as f32 - x).hypot(row as f32 - y);
                    light[row * PIXELS + column] += (1.0 - distance / 2.0).max(0.0);
                }
            }
        }
    }
    light
}

/// From 0 to 1: the cosine of the angle between two patches.
fn likeness(one: &[f32], other: &[f32]) -> f32 {
    let product = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    product(one, other) / (product(one, one) * product(other, other)).sqrt()
}

fn ideal_patch(symbol: symbols::ScopeSymbol) -> Vec<f32> {
    let mut list = DisplayList::new(1, 1);
    list.add_symbol(symbol, 0, 0, Brightness::Normal);
    let along = |stroke: &BeamStroke| -> Vec<Point> {
        let steps = (stroke.length() * 100.0) as usize;
        (0..=steps)
            .map(|step| stroke.point_at(step as f32 / 100.0))
            .collect()
    };
    let path: Vec<Point> = list.strokes.iter().flat_map(along).collect();
    patch(&path, Point::default())
}

fn corner_of(picture: &Picture, spot: SpotId) -> Point {
    let GridPlace { column, row } = picture.shape.square_of(picture.spot(spot), false);
    Point::new(column.into(), row.into())
}

/// Each square as the symbol that it looks most like, out of those that its game draws.
fn read_back(picture: &Picture, path: &[Point]) -> String {
    let (letters, empty) = match picture.shape {
        Shape::Checkerboard => ("brBR", symbols::SHADING),
        Shape::Cube => ("XO", symbols::DOT),
    };
    let mut ideals = vec![('.', ideal_patch(empty))];
    for letter in letters.chars() {
        ideals.push((letter, ideal_patch(symbols::letter(letter))));
    }
    let mut read = String::new();
    for spot in &picture.spots {
        let corner = corner_of(picture, spot.id);
        let middle = Point::new(corner.x + 0.5, corner.y + 0.5);
        let is_near = |point: &Point| point.distance_to(middle) < 1.0;
        let near: Vec<Point> = path.iter().copied().filter(is_near).collect();
        let mut best = (CLEAR_LIKENESS, '.');
        // A letter may stand a little off the middle of its square.
        for right in [-0.15, -0.1, -0.05, 0.0, 0.05, 0.1, 0.15] {
            for down in [-0.1, -0.05, 0.0, 0.05, 0.1] {
                let seen = patch(&near, Point::new(corner.x + right, corner.y + down));
                for (letter, ideal) in &ideals {
                    let likeness = likeness(&seen, ideal);
                    if likeness > best.0 {
                        best = (likeness, *letter);
                    }
                }
            }
        }
        read.push(best.1);
    }
    read
}

#[test]
fn every_piece_is_told_from_the_others_after_the_cards_filters() {
    for letters in [OPENING, KINGS, ALL_KINGS, WON_CUBE] {
        let picture = picture(letters);
        for high_pass_hertz in [10.0, 0.0] {
            let read = read_back(&picture, &plot(&picture, high_pass_hertz));
            assert_eq!(read, letters, "with a high-pass of {high_pass_hertz} Hz");
        }
    }
}

#[test]
fn the_last_o_is_brighter_and_the_winning_four_brightest() {
    let mut picture = picture(&WON_CUBE.replace('X', "O"));
    picture.emphasise(SpotId(22), Emphasis::Latest);
    for spot in 36..40 {
        picture.emphasise(SpotId(spot), Emphasis::Winning);
    }
    let path = plot(&picture, 10.0);
    let light = |spot| {
        patch(&path, corner_of(&picture, SpotId(spot)))
            .iter()
            .sum::<f32>()
    };
    let [plain, last, winning] = [21, 22, 37].map(light);
    assert!(
        last > 1.5 * plain && winning > 1.3 * last,
        "{plain} {last} {winning}"
    );
}

#[test]
fn any_picture_comes_twenty_times_a_second_averages_zero_and_is_modest() {
    let full_cube = "O".repeat(64);
    let lone_king = format!("B{}", ".".repeat(31));
    let lopsided = format!("{}{}", "O".repeat(16), ".".repeat(48));
    let mut views = vec![View::default()];
    for letters in [OPENING, ALL_KINGS, &lone_king, &full_cube, &lopsided] {
        let view = view_of(&picture(letters));
        let controls = Controls::default().with(Control::HideGrid);
        views.extend([view.clone(), View { controls, ..view }]);
    }
    for view in &views {
        for rate in [XyBeam::RATE, SampleRate::COMPACT_DISC, SampleRate(96_000)] {
            let frames = record(view, None, rate);
            assert!(20 * frames.len() <= rate.0 as usize);
            for channel in 0..2 {
                let samples = frames.iter().map(|frame| i32::from(frame[channel]));
                assert!(samples.clone().sum::<i32>().abs() < frames.len() as i32);
                let peak = samples.map(i32::abs).max().unwrap();
                assert!((1_000..16_384).contains(&peak), "{peak}");
            }
        }
    }
}

#[test]
fn while_a_trace_is_on_it_draws_the_board_under_consideration() {
    let drawn = |letters, search| record(&view_of(&picture(letters)), search, XyBeam::RATE);
    let tracing = Controls::default().with(Control::TraceAll);
    let inline = Probe::typing(tracing, |_| true).keeping_boards(true);
    let probes = [Probe::queueing(tracing), inline];
    for probe in &probes {
        probe.trace(1, "", || picture(KINGS));
        assert!(drawn(OPENING, Some(probe)) == drawn(KINGS, None));
        probe.set_controls(Controls::default());
        assert!(drawn(OPENING, Some(probe)) == drawn(OPENING, None));
    }
}

#[test]
fn along_a_stroke_the_beam_moves_at_an_even_speed() {
    let mut list = DisplayList::new(8, 8);
    let corners = [(0.0, 0.0), (1.0, 0.0), (8.0, 0.0)];
    list.add_stroke(
        corners.map(|(x, y)| Point::new(x, y)).into(),
        Brightness::Faint,
    );
    let mut beam = XyBeam::new(Polarity::Positive);
    beam.show(Some(list));
    let xs: Vec<i16> = (0..200).map(|_| beam.frame(XyBeam::RATE)[0]).collect();
    let steps: Vec<i16> = xs[5..].windows(2).map(|pair| pair[1] - pair[0]).collect();
    let fastest = *steps.iter().max().unwrap();
    let slowest = *steps.iter().min().unwrap();
    assert!(slowest > 0 && fastest - slowest < fastest / 5, "{steps:?}");
}
