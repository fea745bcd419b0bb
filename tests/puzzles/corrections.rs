//! Correcting a cell, in every game.

use proptest::prelude::*;
use queensbot::unstable::games;
use queensbot::unstable::puzzle::Cell;

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_value_that_is_set_shows_and_the_current_one_changes_nothing(
        game in 0..games::ALL.len(),
        is_finished: bool,
        taps in prop::collection::vec(any::<[usize; 3]>(), 1..8),
    ) {
        let game = games::ALL[game];
        let mut board = game.generate(6, 1).unwrap();
        let mut marks = if is_finished { board.only_solution().unwrap() } else { board.givens() };
        for [cell, field, value] in taps {
            let cell = Cell::at(cell % marks.len(), board.size());
            let fields = board.fields(&marks, cell);
            let (field, before) = (field % fields.len(), &fields[field % fields.len()]);
            let (same, same_marks) = board.with_field(&marks, cell, field, before.current).unwrap();
            prop_assert_eq!(same.fields(&same_marks, cell), fields.clone());
            let value = value % before.values.len();
            let Ok(changed) = board.with_field(&marks, cell, field, value) else { continue };
            (board, marks) = changed;
            let after = board.fields(&marks, cell).into_iter().find(|after| after.name == before.name);
            let shown = after.map_or("none".into(), |after| after.values[after.current].clone());
            prop_assert_eq!(&shown, &before.values[value]);
            prop_assert!(board.solve(&marks).is_ok());
        }
    }
}
