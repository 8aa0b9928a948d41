//! Where to draw the vertices of a graph.
//!
//! Each two should be as far apart as the shortest path between them is long. That is met as nearly
//! as it can be by moving each vertex in turn to where the others would have it, which is Gansner,
//! Koren and North's stress majorisation.

use std::{collections::VecDeque, f32::consts::TAU};

use rules::packing::Graph;

use crate::figure::Xy;

/// The length of an edge, and the least room between the centres of two vertices, in cells.
const EDGE: f32 = 1.7;
const ROOM: f32 = 1.1;
/// The room between an edge and the centre of a vertex that it passes.
const CLEARANCE: f32 = 0.5;

/// A place for each vertex. The least of each coordinate is 0. Parts that no path joins stand side
/// by side, in rows.
pub fn places(graph: &Graph) -> Vec<Xy> {
    let steps = steps(graph);
    let mut places = vec![(0.0, 0.0); steps.len()];
    let row_length = 2.0 * EDGE * (steps.len() as f32).sqrt();
    let (mut corner, mut bottom) = ((0.0, 0.0), 0.0);
    for (first, from_first) in steps.iter().enumerate() {
        let part = Vec::from_iter((0..steps.len()).filter(|&vertex| from_first[vertex].is_some()));
        if part[0] != first {
            continue;
        }
        let joined = |&vertex: &usize| Vec::from_iter(steps[vertex].iter().flatten().copied());
        let own = connected(&Vec::from_iter(part.iter().map(joined)));
        let (width, height) = extent(&own);
        if corner.0 > 0.0 && corner.0 + width > row_length {
            corner = (0.0, bottom + ROOM);
        }
        part.iter()
            .zip(own)
            .for_each(|(&vertex, at)| places[vertex] = (corner.0 + at.0, corner.1 + at.1));
        (corner.0, bottom) = (corner.0 + width + EDGE, f32::max(bottom, corner.1 + height));
    }
    places
}

/// The greatest of each coordinate.
pub fn extent(places: &[Xy]) -> Xy {
    places.iter().fold((0.0, 0.0), |far, at| (far.0.max(at.0), far.1.max(at.1)))
}

/// The length of the shortest path between each two vertices, where there is one.
fn steps(graph: &Graph) -> Vec<Vec<Option<u16>>> {
    let mut neighbours = vec![Vec::new(); graph.names.len()];
    for &[from, to] in &graph.edges {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let steps_from = |start: usize| {
        let (mut steps, mut queue) = (vec![None; neighbours.len()], VecDeque::from([(start, 0)]));
        while let Some((vertex, count)) = queue.pop_front() {
            if steps[vertex].is_none() {
                steps[vertex] = Some(count);
                queue.extend(neighbours[vertex].iter().map(|&next| (next, count + 1)));
            }
        }
        steps
    };
    (0..neighbours.len()).map(steps_from).collect()
}

/// The places of a connected graph, whose vertices are so many `steps` apart.
fn connected(steps: &[Vec<u16>]) -> Vec<Xy> {
    let count = steps.len();
    let pairs = || (0..count).flat_map(|to| (0..to).map(move |from| (from, to)));
    let edges = Vec::from_iter(pairs().filter(|&(from, to)| steps[from][to] == 1));
    let circle = |vertex: usize, radius: f32| {
        let (sin, cos) = (TAU * vertex as f32 / count as f32).sin_cos();
        (radius * sin, -radius * cos)
    };
    // In a dense graph all distances are alike, and only a circle keeps the edges off the vertices.
    let places = if count > 3 && 4 * edges.len() > count * (count + 1) {
        (0..count).map(|vertex| circle(vertex, EDGE * count as f32 / TAU + 0.3)).collect()
    } else {
        let lengths = |row: &Vec<u16>| row.iter().map(|&steps| EDGE * f32::from(steps)).collect();
        let apart: Vec<Vec<f32>> = steps.iter().map(lengths).collect();
        let rounds = ((1 << 23) / (count * count)).clamp(20, 300);
        let mut places = by_landmarks(&apart, |vertex| circle(vertex, 0.3));
        (0..rounds).for_each(|_| relax(&mut places, &apart));
        (0..rounds / 30).for_each(|_| clear_edges(&mut places, &edges));
        levelled(places)
    };
    let least = places
        .iter()
        .fold((f32::MAX, f32::MAX), |least, at: &Xy| (least.0.min(at.0), least.1.min(at.1)));
    let closest = pairs().map(|(one, other)| gap(places[one], places[other])).fold(ROOM, f32::min);
    let scale = (ROOM / closest).min(2.0);
    places.iter().map(|at| ((at.0 - least.0) * scale, (at.1 - least.1) * scale)).collect()
}

fn gap(one: Xy, other: Xy) -> f32 {
    (one.0 - other.0).hypot(one.1 - other.1)
}

/// Pushes aside each vertex that lies on an edge, where it would seem to be one of its ends.
fn clear_edges(places: &mut [Xy], edges: &[(usize, usize)]) {
    for &(from, to) in edges {
        let (start, length) = (places[from], gap(places[from], places[to]).max(0.001));
        let (dx, dy) = ((places[to].0 - start.0) / length, (places[to].1 - start.1) / length);
        for (vertex, at) in places.iter_mut().enumerate() {
            let (x, y) = (at.0 - start.0, at.1 - start.1);
            let (along, aside) = (x * dx + y * dy, y * dx - x * dy);
            if vertex != from
                && vertex != to
                && (0.0..length).contains(&along)
                && aside.abs() < CLEARANCE
            {
                let push = (CLEARANCE.copysign(aside) - aside) / 2.0;
                *at = (at.0 - push * dy, at.1 + push * dx);
            }
        }
    }
}

/// A first guess, from the distances to four vertices that are far from each other. `nudge` parts
/// the vertices that would coincide.
fn by_landmarks(apart: &[Vec<f32>], nudge: impl Fn(usize) -> Xy) -> Vec<Xy> {
    let best = |merit: &dyn Fn(usize) -> f32| {
        &apart[(0..apart.len())
            .max_by(|&one, &other| merit(one).total_cmp(&merit(other)))
            .unwrap_or(0)]
    };
    let east = best(&|vertex| apart[0][vertex]);
    let west = best(&|vertex| east[vertex]);
    let north = best(&|vertex| east[vertex].min(west[vertex]));
    let south = best(&|vertex| north[vertex] + east[vertex].min(west[vertex]));
    let place = |at: usize| {
        ((west[at] - east[at]) / 2.0 + nudge(at).0, (north[at] - south[at]) / 2.0 + nudge(at).1)
    };
    (0..apart.len()).map(place).collect()
}

/// Moves each vertex to the mean of where the others would have it. The near ones count most.
fn relax(places: &mut [Xy], apart: &[Vec<f32>]) {
    for (vertex, wanted) in apart.iter().enumerate() {
        let (own, mut sum, mut total) = (places[vertex], (0.0, 0.0), 0.0);
        for (&other, &length) in places.iter().zip(wanted).filter(|(_, length)| **length > 0.0) {
            let (weight, stretch) = (length.powi(-2), length / gap(own, other).max(0.001));
            sum.0 += weight * (other.0 + (own.0 - other.0) * stretch);
            sum.1 += weight * (other.1 + (own.1 - other.1) * stretch);
            total += weight;
        }
        places[vertex] = (sum.0 / total, sum.1 / total);
    }
}

/// `places` turned, so that they spread most from left to right.
fn levelled(places: Vec<Xy>) -> Vec<Xy> {
    let mean = |of: &dyn Fn(&Xy) -> f32| places.iter().map(of).sum::<f32>() / places.len() as f32;
    let (x, y) = (mean(&|at| at.0), mean(&|at| at.1));
    let (skew, excess) =
        (mean(&|at| (at.0 - x) * (at.1 - y)), mean(&|at| (at.0 - x).powi(2) - (at.1 - y).powi(2)));
    let (sin, cos) = ((2.0 * skew).atan2(excess) / 2.0).sin_cos();
    places.iter().map(|at| (at.0 * cos + at.1 * sin, at.1 * cos - at.0 * sin)).collect()
}
