//! Plane geometry in millimetres, with y pointing down the page.

mod crossings;
mod index;
mod lanes;
mod overlay;
mod parallel;
pub mod polyline;
mod region;
mod untangle;

pub use index::SegmentIndex;
pub use kurbo::{Affine, BezPath, Circle, Insets, Line, Point, Rect, Shape, Size, Vec2};
pub use region::Region;

pub const MM_PER_INCH: f64 = 25.4;
pub const MM_PER_POINT: f64 = MM_PER_INCH / 72.0;

/// How far a drawn curve may stray from the true one.
pub const FLATNESS: f64 = 0.02;

/// The unit vector at `radians`. Goes through `libm` so that platforms agree.
pub fn heading(radians: f64) -> Vec2 {
    Vec2::new(libm::cos(radians), libm::sin(radians))
}

/// A clockwise turn on the page.
pub fn rotation(degrees: f64) -> Affine {
    let Vec2 { x: cos, y: sin } = heading(degrees.to_radians());
    Affine::new([cos, sin, -sin, cos, 0.0, 0.0])
}

pub fn bounds_of(points: impl IntoIterator<Item = Point>) -> Rect {
    points.into_iter().map(|p| spanning(p, p)).reduce(both).unwrap_or(Rect::ZERO)
}

#[inline]
fn spanning(a: Point, b: Point) -> Rect {
    both(Rect::new(a.x, a.y, a.x, a.y), Rect::new(b.x, b.y, b.x, b.y))
}

/// `Rect::union` minds NaN, and so takes several instructions for each one here.
#[inline]
fn both(a: Rect, b: Rect) -> Rect {
    Rect {
        x0: if b.x0 < a.x0 { b.x0 } else { a.x0 },
        y0: if b.y0 < a.y0 { b.y0 } else { a.y0 },
        x1: if b.x1 > a.x1 { b.x1 } else { a.x1 },
        y1: if b.y1 > a.y1 { b.y1 } else { a.y1 },
    }
}

/// `Rect::overlaps` without its branches, which are hard to predict.
#[inline]
fn meet(a: Rect, b: Rect) -> bool {
    (a.x0 <= b.x1) & (b.x0 <= a.x1) & (a.y0 <= b.y1) & (b.y0 <= a.y1)
}

/// The largest even scale at which `content` fits in `frame`.
pub fn scale_to_fit(content: Size, frame: Size) -> f64 {
    (frame.width / content.width).min(frame.height / content.height)
}

/// Scales `content` evenly to fill `frame`, and centres it there.
pub fn fit(content: Rect, frame: Rect) -> Affine {
    Affine::translate(frame.center().to_vec2())
        * Affine::scale(scale_to_fit(content.size(), frame.size()))
        * Affine::translate(-content.center().to_vec2())
}

pub fn square(centre: Point, side: f64) -> Rect {
    Rect::from_center_size(centre, (side, side))
}

#[inline]
pub fn closest_on(line: Line, point: Point) -> Point {
    let along = line.p1 - line.p0;
    let share = (point - line.p0).dot(along) / (along.length_squared() + f64::MIN_POSITIVE);
    line.p0 + along * share.clamp(0.0, 1.0)
}
