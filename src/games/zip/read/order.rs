//! Puts the discs in order. They hold each number from 1 once, which settles those that are hard to read.

use crate::puzzle::Cell;
use crate::vision::digits::number::Number;
use crate::vision::{Reason, Refusal};

/// A number this probable is read.
const SURE: f32 = 0.9;
/// A disc takes a number that is left over only if it may well hold it.
const POSSIBLE: f32 = 0.01;
/// Among those left over, it also is this many times likelier to hold it than any other.
const LEAD: f32 = 20.0;

/// Whether most discs clearly hold different numbers, as no other game's pieces do.
pub fn look_like_numbers(numbers: &[Option<Number>]) -> bool {
    let mut values: Vec<usize> = numbers.iter().filter_map(sure).collect();
    values.sort_unstable();
    values.dedup();
    values.len() >= 2 && 2 * values.len() > numbers.len()
}

/// The `cells` by rising number.
pub fn of(cells: &[Cell], numbers: &[Option<Number>]) -> Result<Vec<Cell>, Refusal> {
    let read: Vec<Option<usize>> = numbers.iter().map(sure).collect();
    let is_once = |value: usize| read.iter().filter(|&&other| other == Some(value)).count() == 1;
    let left: Vec<usize> = (1..=cells.len()).filter(|&value| !is_once(value)).collect();
    let left_over = |number: &Number| {
        let total: f32 = left.iter().map(|&value| number.probability(value)).sum();
        left.iter().copied().find(|&value| number.probability(value) >= POSSIBLE.max(total * LEAD / (LEAD + 1.0)))
    };
    let settle = |(read, number): (&Option<usize>, &Option<Number>)| {
        read.filter(|&value| is_once(value) && value <= cells.len()).or_else(|| left_over(number.as_ref()?))
    };
    let values: Vec<Option<usize>> = read.iter().zip(numbers).map(settle).collect();
    let cell_of = |value: usize| Some(cells[values.iter().position(|&other| other == Some(value))?]);
    (1..=cells.len()).map(cell_of).collect::<Option<_>>().ok_or_else(|| {
        match read.iter().all(Option::is_some) && read.iter().flatten().all(|&value| is_once(value)) {
            true => Refusal::new(Reason::Covered, format!("disc {} is not in view", left[0])),
            false => {
                let is_unsettled = |value: Option<usize>| {
                    value.is_none() || values.iter().filter(|&&other| other == value).count() > 1
                };
                let unsettled = cells.iter().zip(&values).filter(|(_, value)| is_unsettled(**value));
                Refusal::new(Reason::Digits, "the number on a disc cannot be made out")
                    .at(unsettled.map(|(&cell, _)| cell))
            }
        }
    })
}

fn sure(number: &Option<Number>) -> Option<usize> {
    let (value, probability) = number.as_ref()?.likeliest();
    (probability >= SURE).then_some(value)
}
