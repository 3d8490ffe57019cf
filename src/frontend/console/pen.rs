//! The light pen, as the arrow keys and the mouse move it over the scope.

use crate::game::{Emphasis, GridPlace, Picture, Shape, Spot, SpotId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrow {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Default)]
pub struct LightPen {
    /// Kept while the pen is down, so that the arrows pick it up where it was left.
    last: Option<(Shape, SpotId)>,
    mover: Option<Mover>,
    press: Option<Press>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mover {
    Arrows,
    Mouse,
}

/// Where the mouse's button went down.
#[derive(Clone, Copy)]
struct Press {
    spot: SpotId,
    /// The piece there was already held. A click puts it down and a drag does not, so the hit waits for the release.
    was_held: bool,
}

impl LightPen {
    /// The first arrow only picks the pen up. It goes from spot to spot, and stops at the edges.
    pub fn steer(&mut self, direction: Arrow, picture: &Picture, flipped: bool) {
        let place = |spot: &Spot| GridPlace::of(spot, picture.shape, flipped);
        let mut spots: Vec<&Spot> = picture.spots.iter().collect();
        spots.sort_by_key(|spot| (place(spot).row, place(spot).column));
        let across = spots.len() / usize::from(picture.shape.side());
        let last = spots
            .iter()
            .position(|spot| Some((picture.shape, spot.id)) == self.last);
        let index = match (last, direction) {
            (None, _) if picture.shape == Shape::Checkerboard => 2 * across + 1,
            (None, _) => 0,
            (Some(index), _) if self.mover.is_none() => index,
            (Some(index), Arrow::Up) if index >= across => index - across,
            (Some(index), Arrow::Down) if index + across < spots.len() => index + across,
            (Some(index), Arrow::Left) if index % across > 0 => index - 1,
            (Some(index), Arrow::Right) if (index + 1) % across > 0 => index + 1,
            (Some(index), _) => index,
        };
        self.last = Some((picture.shape, spots[index].id));
        self.mover = Some(Mover::Arrows);
    }

    /// The mouse has moved. Away from the spots it leaves the pen to the arrows.
    pub fn hover(&mut self, spot: Option<SpotId>, picture: &Picture) {
        match spot {
            Some(spot) => {
                self.last = Some((picture.shape, spot));
                self.mover = Some(Mover::Mouse);
            }
            None => self.mover = self.mover.filter(|&mover| mover == Mover::Arrows),
        }
    }

    /// The mouse's button goes down. Gives the spot that this hits.
    pub fn press(&mut self, spot: SpotId, picture: &Picture) -> Option<SpotId> {
        let was_held = picture.spot(spot).emphasis == Emphasis::Held;
        self.hover(Some(spot), picture);
        self.press = Some(Press { spot, was_held });
        (!was_held).then_some(spot)
    }

    /// The mouse's button comes up. Gives the spot that this hits, which is where a dragged piece is dropped.
    pub fn release(&mut self, spot: Option<SpotId>, picture: &Picture) -> Option<SpotId> {
        let is_dragging = self.dragged(picture).is_some();
        let press = self.press.take()?;
        // The reply is easier to see with nothing lit.
        self.put_down();
        spot.filter(|&spot| is_dragging && (spot != press.spot || press.was_held))
    }

    pub fn put_down(&mut self) {
        self.mover = None;
    }

    /// Where the pen rests.
    pub fn spot(&self, picture: &Picture) -> Option<SpotId> {
        self.last
            .filter(|&(shape, _)| self.mover.is_some() && shape == picture.shape)
            .map(|(_, spot)| spot)
    }

    /// Whether the arrows have the pen, so that Return points it. A mouse left on the scope must not play a move.
    pub fn is_steered(&self) -> bool {
        self.mover == Some(Mover::Arrows)
    }

    /// The spot from which a held piece is being dragged.
    pub fn dragged(&self, picture: &Picture) -> Option<SpotId> {
        let is_held = |id: &SpotId| {
            picture
                .spots
                .iter()
                .any(|spot| spot.id == *id && spot.emphasis == Emphasis::Held)
        };
        self.press.map(|press| press.spot).filter(is_held)
    }
}
