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

/// A place for each vertex. The least of each coordinate is 0.
pub fn places(graph: &Graph) -> Vec<Xy> {
    let count = graph.names.len();
    let apart = distances(graph);
    let circle = |vertex: usize, radius: f32| {
        let (sin, cos) = (TAU * vertex as f32 / count as f32).sin_cos();
        (radius * sin, -radius * cos)
    };
    // In a dense graph all distances are alike, and only a circle keeps the edges off the vertices.
    let places = if count > 3 && 4 * graph.edges.len() > count * (count + 1) {
        (0..count).map(|vertex| circle(vertex, (1.4 * count as f32 / TAU).max(1.3))).collect()
    } else {
        let mut places = by_landmarks(&apart, |vertex| circle(vertex, 0.3));
        (0..((1 << 23) / (count * count + 1)).clamp(20, 300))
            .for_each(|_| relax(&mut places, &apart));
        levelled(places)
    };
    let least = places
        .iter()
        .fold((f32::MAX, f32::MAX), |least, at: &Xy| (least.0.min(at.0), least.1.min(at.1)));
    let gaps = places
        .iter()
        .enumerate()
        .flat_map(|(at, &one)| places[..at].iter().map(move |&other| gap(one, other)));
    let scale = (ROOM / gaps.fold(ROOM, f32::min)).min(2.5);
    places.iter().map(|at| ((at.0 - least.0) * scale, (at.1 - least.1) * scale)).collect()
}

fn gap(one: Xy, other: Xy) -> f32 {
    (one.0 - other.0).hypot(one.1 - other.1)
}

/// How far apart each two vertices should be. Those that no path joins count as a little further
/// than any that one does.
fn distances(graph: &Graph) -> Vec<Vec<f32>> {
    let mut neighbours = vec![Vec::new(); graph.names.len()];
    for &[from, to] in &graph.edges {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let steps_from = |start: usize| {
        let (mut steps, mut queue) =
            (vec![None; neighbours.len()], VecDeque::from([(start, 0_u16)]));
        while let Some((vertex, count)) = queue.pop_front() {
            if steps[vertex].is_none() {
                steps[vertex] = Some(count);
                queue.extend(neighbours[vertex].iter().map(|&next| (next, count + 1)));
            }
        }
        steps
    };
    let steps = Vec::from_iter((0..neighbours.len()).map(steps_from));
    let unjoined = steps.iter().flatten().flatten().max().map_or(0, |most| most + 1);
    let lengths = |row: &Vec<Option<u16>>| {
        row.iter().map(|steps| EDGE * f32::from(steps.unwrap_or(unjoined))).collect()
    };
    steps.iter().map(lengths).collect()
}

/// A first guess, from the distances to four vertices that are far from each other. `nudge` parts
/// the vertices that would coincide.
fn by_landmarks(apart: &[Vec<f32>], nudge: impl Fn(usize) -> Xy) -> Vec<Xy> {
    let best = |merit: &dyn Fn(usize) -> f32| {
        &apart[(0..apart.len())
            .max_by(|&one, &other| merit(one).total_cmp(&merit(other)))
            .unwrap_or(0)]
    };
    let Some(first) = apart.first() else { return Vec::new() };
    let east = best(&|vertex| first[vertex]);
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
