//! Order statistics, which a stray mark or pointer cannot skew.

/// The value that a `share` of `values` lie below; 0 if there are none. Reorders them.
pub fn quantile(values: &mut [f32], share: f32) -> f32 {
    if values.is_empty() {
        return 0.0;
    }
    let index = ((values.len() as f32 * share) as usize).min(values.len() - 1);
    *values.select_nth_unstable_by(index, f32::total_cmp).1
}

pub fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    quantile(&mut values.into_iter().collect::<Vec<_>>(), 0.5)
}

/// The item with the lowest score, and that score. The first wins a tie.
pub fn lowest<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f32) -> Option<(T, f32)> {
    let scored = items.into_iter().map(|item| {
        let score = score(&item);
        (item, score)
    });
    scored.min_by(|a, b| a.1.total_cmp(&b.1))
}

/// The two of `count` items that are least `apart`, the earlier first, and how far that is.
pub fn closest_pair(count: usize, apart: impl Fn(usize, usize) -> f32) -> Option<((usize, usize), f32)> {
    lowest((0..count).flat_map(|b| (0..b).map(move |a| (a, b))), |&(a, b)| apart(a, b))
}

/// The means of the low and the high values, split where they differ most (Otsu's method).
pub fn two_levels(values: &[f32]) -> Option<(f32, f32)> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f32::total_cmp);
    let (total, count) = (sorted.iter().sum::<f32>(), sorted.len());
    let mut below = 0.0;
    let splits = (1..count).map(|split| {
        below += sorted[split - 1];
        (split, below / split as f32, (total - below) / (count - split) as f32)
    });
    let best = lowest(splits, |&(split, low, high)| -((split * (count - split)) as f32) * (high - low).powi(2));
    best.map(|((_, low, high), _)| (low, high))
}

/// From -1 to 1, and 0 if either series is flat.
pub fn correlation(pairs: impl Iterator<Item = (f32, f32)>) -> f32 {
    let [count, a, b, aa, bb, ab] = pairs.fold([0.0; 6], |sum, (a, b)| {
        [sum[0] + 1.0, sum[1] + a, sum[2] + b, sum[3] + a * a, sum[4] + b * b, sum[5] + a * b]
    });
    (count * ab - a * b) / ((count * aa - a * a) * (count * bb - b * b)).sqrt().max(f32::EPSILON)
}
