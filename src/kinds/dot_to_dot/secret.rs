//! Letters stand near the line on both sides of it. Those that it shuts in are the secret's.

use rand::RngExt;

use super::figure::{Figure, distance_to};
use crate::diagnostic::Problem;
use crate::geometry::{Circle, Point, Region, SegmentIndex};
use crate::puzzle::{Found, Hiding, Share};
use crate::seed::Rng;

/// How many places are tried.
const TRIES: usize = 900;
/// The least paper round a letter, in millimetres. Places are chosen with twice as much.
const PAPER: f64 = 0.5;
/// In radii: how much lower each true letter is than the last, at least, and how far apart any two are.
const LOWER: f64 = 2.0;
const APART: f64 = 4.5;
/// There is a decoy more than there are letters, and if there is no room for that, this many.
const FEWEST_DECOYS: usize = 2;

/// All that is printed, and the line to come.
struct Marks<'a> {
    figure: &'a Figure,
    strokes: SegmentIndex<()>,
    shut_in: Region,
}

impl<'a> Marks<'a> {
    fn of(figure: &'a Figure) -> Self {
        let mut strokes = SegmentIndex::new(figure.area, 3.0 * figure.measures().token);
        figure
            .ready
            .strokes()
            .chain([&figure.line()])
            .for_each(|line| strokes.insert_line(line, ()));
        Self { figure, strokes, shut_in: Region::enclosed_by(&[figure.line()], false) }
    }

    fn leave_room_for(&self, Circle { center, radius }: Circle) -> bool {
        let (figure, measures) = (self.figure, self.figure.measures());
        let misses = |(i, dot): (usize, &Point)| {
            dot.distance_squared(center) > (radius + measures.reach(i)).powi(2)
        };
        figure.area.inset(-radius).contains(center)
            && self.strokes.is_clear(center, radius + measures.pen / 2.0)
            && figure.labels.iter().all(|label| distance_to(label.area, center) > radius)
            && figure.dots.iter().enumerate().all(misses)
            && !figure.ready.blots.iter().any(|blot| blot.contains(center))
    }
}

pub fn hide(figure: &Figure, share: &Share, rng: &mut Rng) -> Result<Hiding, Problem> {
    let (marks, radius, area) = (Marks::of(figure), figure.measures().token, figure.area);
    let (joined, hull) = (figure.ready.joined(&figure.dots), marks.shut_in.hull());
    let mut line = SegmentIndex::new(area, area.width());
    line.insert_line(&figure.line(), ());
    let mut places = Vec::new();
    for _ in 0..TRIES {
        let at = Point::new(rng.random_range(area.x0..area.x1), rng.random_range(area.y0..area.y1));
        let is_inside = marks.shut_in.contains(at);
        // In a printed limb or bay, a child could not say whether it is inside.
        if is_inside == joined.contains(at)
            && marks.leave_room_for(Circle::new(at, radius + 2.0 * PAPER))
        {
            // Near the line, or between two limbs, it is hard to tell until the line is drawn.
            let plainness =
                line.clearance(at, area.width()) * if hull.contains(at) { 1.0 } else { 2.0 };
            places.push((plainness, at, is_inside));
        }
    }
    places.sort_by(|a, b| a.0.total_cmp(&b.0));

    let (count, mut inside, mut outside) = (share.letters.len(), Vec::<Point>::new(), Vec::new());
    for (_, at, is_inside) in places {
        if inside.iter().chain(&outside).any(|other| other.distance(at) < APART * radius) {
            continue;
        }
        let has_own_row = inside.iter().all(|other| (other.y - at.y).abs() > LOWER * radius);
        if is_inside && has_own_row && inside.len() < count {
            inside.push(at);
        } else if !is_inside && outside.len() <= count {
            outside.push(at);
        }
    }
    if inside.len() < count || outside.len() < FEWEST_DECOYS {
        return Err(Problem::new("this picture has no room for the secret's letters")
            .hint("use a plumper `shape`"));
    }
    inside.sort_by(|a, b| a.y.total_cmp(&b.y));
    let letters = inside.into_iter().zip(share.letters.iter().copied());
    let all = letters.chain(outside.into_iter().zip(share.deal_decoys(rng)));
    let tokens = all.map(|(at, letter)| (Circle::new(at, radius), letter)).collect();
    Ok(Hiding { tokens, ..Hiding::default() })
}

pub fn read(figure: &Figure, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
    let (marks, tokens) = (Marks::of(figure), &hiding.tokens);
    let has_room =
        |circle: &Circle| marks.leave_room_for(Circle::new(circle.center, circle.radius + PAPER));
    if !tokens.iter().all(|(circle, _)| has_room(circle)) {
        return Err(Problem::new("a secret letter touches the line, a label or a detail"));
    }
    let circle = |token: usize| tokens[token].0;
    let mut inside: Vec<_> =
        (0..tokens.len()).filter(|&token| marks.shut_in.contains(circle(token).center)).collect();
    inside.sort_by(|&a, &b| circle(a).center.y.total_cmp(&circle(b).center.y));
    let is_level = |pair: &[usize]| {
        circle(pair[1]).center.y - circle(pair[0]).center.y < LOWER * circle(pair[0]).radius
    };
    if inside.windows(2).any(is_level) {
        return Err(Problem::new("two secret letters are level, so their order is unclear"));
    }
    Ok(inside
        .into_iter()
        .map(|token| Found { letter: tokens[token].1, token: Some(token) })
        .collect())
}
