//! The drawing before any door is opened: curves that follow the shape, and cuts across them.
//!
//! Curves keep a corridor's width from each other, so no gap between them is ever too narrow.

use std::f64::consts::PI;

use crate::geometry::{Circle, Line, Point, Rect, SegmentIndex, Vec2, polyline};
use crate::kinds::maze::measures::Measures;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The edge of the body, of a hole or of an island. There is no maze behind it.
    Edge,
    /// The wall of a goal's room.
    Room,
    /// Between two parts of the picture. It is as heavy as an edge.
    Border,
    Layer,
}

impl Role {
    /// Whether corridors lie on both sides of it.
    pub fn is_inner(self) -> bool {
        matches!(self, Self::Border | Self::Layer)
    }

    pub fn width(self, measures: &Measures) -> f64 {
        if matches!(self, Self::Edge | Self::Border) { measures.outline } else { measures.wall }
    }

    /// How much further than a plain wall it reaches into a corridor. An edge is drawn outward.
    pub fn swell(self, measures: &Measures) -> f64 {
        if self == Self::Border { measures.overhang() } else { 0.0 }
    }

    /// The plain walls that would cover a segment of it: two, side by side, for a border.
    pub fn cover(self, segment: Line, measures: &Measures) -> impl Iterator<Item = Line> + use<> {
        let sides: &[f64] = if self == Self::Border { &[1.0, -1.0] } else { &[0.0] };
        let along = if self == Self::Border {
            (segment.p1 - segment.p0).normalize() * self.swell(measures)
        } else {
            Vec2::ZERO
        };
        let longer = Line::new(segment.p0 - along, segment.p1 + along);
        sides.iter().map(move |side| longer + along.turn_90() * *side)
    }
}

#[derive(Clone)]
pub struct Curve {
    /// Evenly spaced. The maze lies on the side of `normal`, and on both sides of a layer.
    pub points: Vec<Point>,
    pub closed: bool,
    pub role: Role,
}

/// One of a curve's points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub curve: usize,
    pub at: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CutKind {
    /// Crosses a corridor.
    Cross,
    /// Carries an open curve on to the next wall.
    Extension,
    /// Joins walls that all but touch. It never opens.
    Tie,
}

#[derive(Clone)]
pub struct Cut {
    pub ends: [Spot; 2],
    pub kind: CutKind,
}

/// A stretch of the outline, in its points, that no cut may meet. On a plump shape a marker fits
/// in few places, and cuts left to chance would divide them all too finely for a door.
#[derive(Clone, Copy)]
pub struct Doorway {
    pub middle: usize,
    pub reach: usize,
}

#[derive(Clone)]
pub struct Sheet<'a> {
    pub measures: &'a Measures,
    pub curves: Vec<Curve>,
    pub cuts: Vec<Cut>,
    /// No curve is laid inside these.
    pub rooms: Vec<Circle>,
    pub doorways: Vec<Doorway>,
    /// Tagged with where a curve's segment starts. Cuts have no tag.
    pub index: SegmentIndex<Option<Spot>>,
    /// Walls left out because they would have pinched a cell.
    pub refused: Vec<Line>,
}

impl Curve {
    /// The index that lies `steps` on from `at`, unless that is past an end.
    pub fn step(&self, at: usize, steps: isize) -> Option<usize> {
        let (to, count) = (at as isize + steps, self.points.len() as isize);
        if (0..count).contains(&to) {
            return Some(to as usize);
        }
        self.closed.then(|| to.rem_euclid(count) as usize)
    }

    pub fn steps_between(&self, a: usize, b: usize) -> usize {
        let direct = a.abs_diff(b);
        if self.closed { direct.min(self.points.len() - direct) } else { direct }
    }

    pub fn tangent(&self, at: usize) -> Vec2 {
        let neighbour = |steps| self.points[self.step(at, steps).unwrap_or(at)];
        (neighbour(1) - neighbour(-1)).normalize()
    }

    pub fn normal(&self, at: usize) -> Vec2 {
        self.tangent(at).turn_90()
    }

    /// The points from `from` forward to `to`. All the way round if they are the same.
    pub fn between(&self, from: usize, to: usize) -> Vec<Point> {
        let count = self.points.len();
        let last = if to > from { to } else { to + count };
        [&self.points[from..count.min(last + 1)], &self.points[..(last + 1).saturating_sub(count)]]
            .concat()
    }

    pub fn line(&self) -> Vec<Point> {
        self.between(0, if self.closed { 0 } else { self.points.len() - 1 })
    }
}

impl<'a> Sheet<'a> {
    pub fn new(frame: Rect, measures: &'a Measures) -> Self {
        let index = SegmentIndex::new(frame, measures.pitch * 1.2);
        Self {
            measures,
            curves: Vec::new(),
            cuts: Vec::new(),
            rooms: Vec::new(),
            doorways: Vec::new(),
            index,
            refused: Vec::new(),
        }
    }

    pub fn point(&self, spot: Spot) -> Point {
        self.curves[spot.curve].points[spot.at]
    }

    pub fn is_in_doorway(&self, spot: Spot) -> bool {
        let holds = |way: &Doorway| self.curves[0].steps_between(way.middle, spot.at) <= way.reach;
        spot.curve == 0 && self.doorways.iter().any(holds)
    }

    pub fn fits_pencil(&self, centre: Point) -> bool {
        self.index.is_clear(centre, self.measures.pencil())
    }

    /// The same, but the pencil may slide a little along `rail`, as it must in a bend.
    pub fn fits_pencil_sliding(&self, mut centre: Point, rail: Vec2) -> bool {
        let (start, radius) = (centre, self.measures.pencil());
        for _ in 0..4 {
            let Some(wall) = self.index.nearest(centre, radius) else { return true };
            let (ahead, aside) = ((centre - wall).dot(rail), (centre - wall).cross(rail));
            centre +=
                rail * (((radius * radius - aside * aside).sqrt() + 0.04).copysign(ahead) - ahead);
            if (centre - start).length() > 0.6 * radius {
                break;
            }
        }
        false
    }

    /// Adds a closed ring as it is. The caller has kept it clear of the others.
    pub fn add_ring(&mut self, ring: &[Point], role: Role) {
        let step = self.measures.step().min(polyline::length(ring) / 20.0);
        let mut points = polyline::resample(ring, step);
        points.pop();
        self.add(Curve { points, closed: true, role });
    }

    /// Adds the stretches of `line` that keep a corridor's width from everything, itself included.
    pub fn lay(&mut self, line: &[Point], shortest: f64, role: Role) {
        let gap = self.measures.gap + role.swell(self.measures);
        let mut points = polyline::resample(line, self.measures.step());
        polyline::smooth(&mut points, (2.0 * (0.13 * gap / self.measures.step()).powi(2)) as usize);
        let closed = polyline::is_closed(&points);
        points.truncate(points.len() - usize::from(closed));
        let mut curve = Curve { points, closed, role };
        let in_room = |point: Point| {
            self.rooms.iter().any(|room| (room.center - point).length() < room.radius)
        };
        let walls = self.index.nearest_to_each(&curve.points, gap);
        let is_free = |(&point, wall): (&Point, Option<Point>)| wall.is_none() && !in_room(point);
        let mut free: Vec<_> = curve.points.iter().zip(walls).map(is_free).collect();
        self.forbid_doubling_back(&curve, &mut free);
        self.widen_breaks(&curve, &mut free);

        let Some(blocked) = free.iter().position(|free| !free).or((!closed).then_some(0)) else {
            return self.add(curve);
        };
        if closed {
            curve.points.rotate_left(blocked);
            free.rotate_left(blocked);
        }
        let marked: Vec<_> = curve.points.into_iter().zip(free).collect();
        for stretch in marked.chunk_by(|a, b| a.1 == b.1) {
            let points: Vec<_> = stretch.iter().map(|(point, _)| *point).collect();
            if stretch[0].1 && points.len() > 1 && polyline::length(&points) >= shortest {
                self.add(Curve { points, closed: false, role });
            } else {
                self.refused.extend(polyline::segments(&points));
            }
        }
    }

    pub fn add_cut(&mut self, ends: [Spot; 2], kind: CutKind) {
        let role = self.role_of(ends[0], kind);
        self.occupy(Line::new(self.point(ends[0]), self.point(ends[1])), role, None);
        self.cuts.push(Cut { ends, kind });
    }

    /// Of a cut that starts at `from`. One that carries a border on is as heavy.
    pub fn role_of(&self, from: Spot, kind: CutKind) -> Role {
        if kind == CutKind::Extension { self.curves[from.curve].role } else { Role::Layer }
    }

    fn occupy(&mut self, segment: Line, role: Role, tag: Option<Spot>) {
        role.cover(segment, self.measures).for_each(|line| self.index.insert(line, tag));
    }

    /// Adds a curve as it is.
    pub fn add(&mut self, curve: Curve) {
        for (at, segment) in polyline::segments(&curve.line()).enumerate() {
            self.occupy(segment, curve.role, Some(Spot { curve: self.curves.len(), at }));
        }
        self.curves.push(curve);
    }

    /// A break in a wall is a way through, so it must be as wide as a door.
    fn widen_breaks(&self, curve: &Curve, free: &mut [bool]) {
        let width = self.measures.door() + 2.0 * curve.role.swell(self.measures);
        for end in 0..free.len() {
            if free[end] && curve.step(end, 1).is_some_and(|next| !free[next]) {
                let beyond = (1..free.len() as isize).map_while(|steps| curve.step(end, steps));
                let near =
                    beyond.take_while(|&at| curve.points[at].distance(curve.points[end]) < width);
                near.for_each(|at| free[at] = false);
            }
        }
    }

    /// Two points closer than a corridor must be neighbours along the curve too.
    fn forbid_doubling_back(&self, curve: &Curve, free: &mut [bool]) {
        let gap = self.measures.gap + 2.0 * curve.role.swell(self.measures);
        let step = self.measures.step();
        let neighbourly = (gap * PI / 2.0 / step).ceil() as usize + 1;
        for later in 0..free.len() {
            let mut earlier = 0;
            while free[later] && earlier + neighbourly < later {
                let distance = (curve.points[later] - curve.points[earlier]).length();
                if distance < gap
                    && free[earlier]
                    && curve.steps_between(earlier, later) > neighbourly
                {
                    free[later] = false;
                }
                // The curve needs this many steps to come within a corridor's width.
                earlier += (((distance - gap) / step) as usize).max(1);
            }
        }
    }
}
