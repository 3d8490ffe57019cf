use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::*;
use crate::checkers::Checkers;
use crate::dialogue::{AdviceLine, CoursePoint, Link, StudyView, TurnView, View};
use crate::frontend::console::pen::{Arrow, LightPen};
use crate::frontend::driver::Medium;
use crate::game::{Emphasis, Game, Picture, Rules, Seat, SpotId};
use crate::panel::Switch;
use crate::qubic::Qubic;

fn first_picture<G: Game>() -> Picture {
    G::picture(&G::Position::start(), std::iter::empty(), &[])
}

/// Every part of the study pane at once, for a game of so many turns.
fn crowded_study(long: &str, turns: usize) -> StudyView {
    let link = Link {
        text: "11-15".to_owned(),
        types: vec!["NX".to_owned()],
    };
    let line = AdviceLine {
        moves: (0..20)
            .map(|spot| {
                (
                    "1-10-19-26-17-10".to_owned(),
                    vec![SpotId(spot), SpotId(spot + 4)],
                )
            })
            .collect(),
        mover: Seat::First,
        value: "(BLACK WINS IN 101)".to_owned(),
        winner: Some(Seat::First),
    };
    let turn = |index: usize| TurnView {
        number: format!("{}.", index / 2 + 1),
        mover: [Seat::First, Seat::Second][index % 2],
        link: link.clone(),
        is_current: index == turns / 2,
        starts_side_line: index == 3,
        has_comment: true,
        side_lines: vec![link.clone(); index % 3],
    };
    let point = |index: usize| CoursePoint {
        score: [0, 30, i32::MIN, i32::MAX, -70].get(index % 6).copied(),
        mark: Some("??"),
        is_current: index == 0,
        types: link.types.clone(),
    };
    StudyView {
        side_names: ["BLACK", "RED"],
        exercise: Some(long.to_owned()),
        advice: vec![line; 3],
        heading: vec![long.to_owned(); 2],
        turns: (0..turns).map(turn).collect(),
        comment: long.repeat(3),
        course: (0..turns).map(point).collect(),
        ..StudyView::default()
    }
}

/// Draws a frame with something long in every place that can hold text.
fn draw(picture: Option<&Picture>, window: Size, ascii: bool, is_vintage: bool) -> Screen {
    let mut pen = LightPen::default();
    let long = "長い LINE ".repeat(7);
    if let Some(picture) = picture {
        pen.steer(Arrow::Up, picture, false);
    }
    let study = match (window.width + window.height) % 4 {
        0 => StudyView::default(),
        kind => crowded_study(&long, [0, 1, 90][usize::from(kind) - 1]),
    };
    let scene = Scene {
        view: &View {
            book_move: Some(1),
            is_vintage,
            effort: long.clone(),
            study,
            ..View::default()
        },
        picture: picture.cloned(),
        pen: &pen,
        lamps: 12,
        paper: &Paper::new(Medium::Screen, None),
        open_line: long.clone(),
        is_pending: false,
        reply_start: Some(0),
        typed_ahead: long.clone(),
        message: long.clone(),
        can_step: true,
        now: std::time::Instant::now(),
        refused: false,
    };
    let mut screen = Screen::new(ascii);
    let mut terminal = Terminal::new(TestBackend::new(window.width, window.height)).unwrap();
    terminal.draw(|frame| screen.draw(frame, &scene)).unwrap();
    screen
}

#[test]
fn in_any_window_every_spot_and_switch_has_a_place_of_its_own() {
    let mut won = first_picture::<Qubic>();
    for spot in [0, 21, 42, 63] {
        won.emphasise(SpotId(spot), Emphasis::Winning);
    }
    for picture in [Some(first_picture::<Checkers>()), Some(won), None] {
        for width in [0, 1, 2, 3, 79, 80, 111, 112, 120, 140, 180, 240] {
            let heights = [0, 1, 9, 23, 24, 29, 30, 31, 41, 42, 45, 56, 80];
            let ordinary = heights.map(|height| (height, false));
            let vintage = [24, 30, 42, 56].map(|height| (height, true));
            for (height, is_vintage) in ordinary.into_iter().chain(vintage) {
                let screen = draw(
                    picture.as_ref(),
                    Size::new(width, height),
                    (width + height) % 2 == 1,
                    is_vintage,
                );
                let window = Rect::new(0, 0, width, height);
                let spots = picture
                    .iter()
                    .flat_map(|picture| &picture.spots)
                    .map(|spot| ClickTarget::Spot(spot.id));
                for wanted in spots
                    .chain(Switch::all().map(ClickTarget::Switch))
                    .chain([ClickTarget::Key(PanelKey::Start)])
                {
                    let is_shown = screen.targets.iter().any(|(_, target)| *target == wanted);
                    assert_eq!(
                        is_shown,
                        width >= 80 && height >= 24,
                        "{wanted:?} in {window}"
                    );
                }
                for (index, (area, target)) in screen.targets.iter().enumerate() {
                    let overlaps = screen.targets[..index].iter().any(|(other, under)| {
                        other.intersects(*area) && *under != ClickTarget::LightSquare
                    });
                    assert!(
                        !overlaps && window.union(*area) == window,
                        "{target:?} in {window}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_panes_fill_the_window_and_never_overlap() {
    for shape in [Shape::Checkerboard, Shape::Cube] {
        for (width, height) in (80..250)
            .step_by(3)
            .flat_map(|width| (24..80).step_by(3).map(move |rows| (width, rows)))
        {
            let plain = Layout::new(Size::new(width, height), Some(shape)).unwrap();
            for layout in [
                plain,
                plain.with_study(5),
                plain.for_phosphor().with_study(height),
                plain.with_study(height),
                plain.for_reading().with_study(height),
            ] {
                let panes = [
                    Some(layout.scope),
                    layout.cube,
                    layout.study,
                    Some(layout.paper),
                    Some(layout.panel),
                ];
                let panes: Vec<Rect> = panes.into_iter().flatten().collect();
                let overlaps = |(index, pane): (usize, &Rect)| {
                    panes[..index].iter().any(|other| other.intersects(*pane))
                };
                assert!(!panes.iter().enumerate().any(overlaps), "{panes:?}");
                assert_eq!(
                    panes.iter().map(|pane| pane.area()).sum::<u32>(),
                    u32::from(width * (height - 1))
                );
            }
        }
    }
}
