//! The places in a cell where there is ink, as a bitmask a row, and the geometry of what they form.

/// Places run from `-steps` to `steps`, rightwards and downwards.
#[derive(Clone, Copy)]
pub struct Ink {
    pub steps: i32,
    rows: [u32; 2 * Self::MAX_STEPS as usize + 1],
}

impl Ink {
    /// Fewer would leave a mark no shape.
    pub const MIN_STEPS: i32 = 3;
    /// As many as fit a word, and enough for the thin cross of a phone screenshot.
    pub const MAX_STEPS: i32 = 15;

    /// Of a square of samples, row by row.
    pub fn of<T>(steps: i32, samples: &[T], is_ink: impl Fn(&T) -> bool) -> Self {
        let mut ink = Self { steps, rows: Default::default() };
        for (bits, row) in ink.rows.iter_mut().zip(samples.chunks_exact(2 * steps as usize + 1)) {
            *bits = row.iter().rev().fold(0, |bits, sample| bits << 1 | u32::from(is_ink(sample)));
        }
        ink
    }

    pub fn has(&self, x: i32, y: i32) -> bool {
        x.abs().max(y.abs()) <= self.steps && self.rows[(y + self.steps) as usize] >> (x + self.steps) & 1 == 1
    }

    pub fn count(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    /// Pearson's correlation with a shape that is stretched over `bounds`, or 0 if either is all of one kind.
    /// `shape` says whether it covers a place, from -1 to 1 each way.
    pub fn correlation(&self, [left, right, top, bottom]: [i32; 4], shape: impl Fn(f32, f32) -> bool) -> f32 {
        let (width, height) = (right - left + 1, bottom - top + 1);
        let (mut inked, mut drawn, mut both) = (0, 0, 0);
        for y in top..bottom + 1 {
            let v = (2 * y - top - bottom) as f32 / height as f32;
            for x in left..right + 1 {
                let (is_inked, is_drawn) = (self.has(x, y), shape((2 * x - left - right) as f32 / width as f32, v));
                inked += i32::from(is_inked);
                drawn += i32::from(is_drawn);
                both += i32::from(is_inked && is_drawn);
            }
        }
        let all = width * height;
        let spread = ((inked * (all - inked)) as f32 * (drawn * (all - drawn)) as f32).sqrt();
        (all * both - inked * drawn) as f32 / spread.max(1.0)
    }

    /// Left, right, top and bottom. With no ink, each is past its opposite.
    pub fn bounds(&self) -> [i32; 4] {
        let columns = self.rows.iter().fold(0, |all, row| all | row);
        let inked = |row: &u32| *row != 0;
        match (self.rows.iter().position(inked), self.rows.iter().rposition(inked)) {
            (Some(top), Some(bottom)) => {
                [columns.trailing_zeros(), columns.ilog2(), top as u32, bottom as u32].map(|at| at as i32 - self.steps)
            }
            _ => [self.steps, -self.steps, self.steps, -self.steps],
        }
    }

    /// Each place joined with the same place of `other`, bit by bit.
    #[must_use]
    pub fn zip(mut self, other: &Self, join: impl Fn(u32, u32) -> u32) -> Self {
        self.rows.iter_mut().zip(other.rows).for_each(|(row, other)| *row = join(*row, other));
        self
    }

    /// The mirror image in which column `x` becomes column `sum - x`.
    #[must_use]
    pub fn mirrored(&self, sum: i32) -> Self {
        // Reversed, bit b is bit 31 - b, and it has to become bit `sum + 2 * steps - b`.
        let shift = 32 + 31 - (sum + 2 * self.steps);
        self.map(|row| ((u64::from(row.reverse_bits()) << 32) >> shift) as u32)
    }

    /// Every place within `across` columns and `down` rows of some ink.
    #[must_use]
    pub fn grown(&self, across: i32, down: i32) -> Self {
        let wide = self.map(|row| (1..=across).fold(row, |all, by| all | row << by | row >> by));
        let mut grown = wide;
        for (y, row) in grown.rows[..=2 * self.steps as usize].iter_mut().enumerate() {
            let near = wide.rows.iter().take(y + down as usize + 1).skip(y.saturating_sub(down as usize));
            *row = near.fold(0, |all, row| all | row);
        }
        grown
    }

    fn map(&self, change: impl Fn(u32) -> u32) -> Self {
        let inside = (1 << (2 * self.steps + 1)) - 1_u32;
        self.zip(self, |row, _| change(row) & inside)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bit_tricks_agree_with_plain_geometry() {
        let random = &mut crate::puzzle::Random::new(1);
        for steps in Ink::MIN_STEPS..=Ink::MAX_STEPS {
            let all = || (-steps..=steps).flat_map(move |y| (-steps..=steps).map(move |x| (x, y)));
            let samples: Vec<bool> = all().map(|_| random.below(25) == 0).collect();
            let ink = Ink::of(steps, &samples, |&set| set);
            let places: Vec<(i32, i32)> = all().zip(&samples).filter(|(_, set)| **set).map(|(at, _)| at).collect();
            let inked = |ink: Ink| all().filter(move |&(x, y)| ink.has(x, y));
            assert!(inked(ink).eq(places.iter().copied()) && ink.count() as usize == places.len());
            let grow = |[l, r, t, b]: [i32; 4], &(x, y): &(i32, i32)| [l.min(x), r.max(x), t.min(y), b.max(y)];
            assert_eq!(ink.bounds(), places.iter().fold([steps, -steps, steps, -steps], grow));
            for sum in -2 * steps..=2 * steps {
                assert!(inked(ink.mirrored(sum)).eq(all().filter(|&(x, y)| ink.has(sum - x, y))), "{steps} {sum}");
            }
            let is_near = |&(x, y): &(i32, i32)| places.iter().any(|at| (at.0 - x).abs() <= 2 && (at.1 - y).abs() <= 1);
            assert!(inked(ink.grown(2, 1)).eq(all().filter(is_near)));
        }
    }
}
