//! Reading Tango, Zip and Patches.

use image::{RgbImage, imageops};
use queensbot::unstable::game::{AnyGame, Reading, Verdict};
use queensbot::unstable::games::{patches::Patches, tango::Tango, text, zip, zip::Zip};
use queensbot::unstable::pixels::{ImagePoint, Picture};
use queensbot::unstable::puzzle::{Cell, Mark, Random};
use queensbot::unstable::render::Canvas;
use queensbot::unstable::vision::Reason;
use serde_json::{Map, Value, json};

use crate::painter::{Daily, half_played};
use crate::refusals::{panel, up_to};
use crate::sandbox::Sandbox;
use crate::{read, reader, see, seeds};

const GAMES: [AnyGame; 3] = [&Tango, &Zip, &Patches];

fn fresh(game: AnyGame, seed: u64) -> Daily {
    let pitch = 40 + Random::new(seed).below(40) as i32;
    Daily::fresh(game.generate([6, 6, 8][seed as usize % 3], seed).unwrap(), pitch, seed % 2 == 1)
}

/// The board with about half of its solution on it and, in Tango, a wrong symbol.
fn started(game: AnyGame, seed: u64) -> Daily {
    let daily = fresh(game, seed);
    let mut marks = half_played(&daily.board);
    if game == GAMES[0] {
        let open = Mark::Empty.cells_in(&marks)[0].index(daily.board.size());
        marks[open] = Mark::Symbol(3 - daily.board.only_solution().unwrap()[open].number());
    }
    Daily { marks, ..daily }
}

#[track_caller]
fn assert_exact(reading: &Reading, daily: &Daily) {
    assert_eq!((reading.board.rows(), &reading.marks), (daily.board.rows(), &daily.marks));
}

#[test]
fn fresh_and_started_boards_are_read_exactly_in_both_themes() {
    for (game, seed) in GAMES.into_iter().flat_map(|game| seeds(8).map(move |seed| (game, seed))) {
        println!("{game:?}, seed {seed}");
        [fresh(game, seed), started(game, seed)].iter().for_each(|daily| assert_exact(&read(&daily.paint()), daily));
    }
}

#[test]
fn a_board_is_found_between_columns_of_text() {
    let (mut page, random) = (RgbImage::from_pixel(1500, 800, [255; 3].into()), &mut Random::new(1));
    for line in 1..28 {
        let text: String = (0..170).map(|_| char::from(b"etaoin shrdlu cmfw"[random.below(18)])).collect();
        Canvas::new(&mut page).text(ImagePoint::new(20.0, 28.0 * line as f32), 16.0, &text, [40; 3]);
    }
    for daily in GAMES.map(|game| fresh(game, 0)) {
        let mut page = page.clone();
        imageops::replace(&mut page, &RgbImage::from_pixel(560, 800, [255; 3].into()), 450, 0);
        imageops::replace(&mut page, &daily.paint(), 550, 200);
        assert_exact(&read(&page), &daily);
    }
}

#[test]
fn tango_symbols_are_told_from_each_other_whatever_their_colours() {
    let daily = started(&Tango, 0);
    let mut image = daily.paint();
    // Suns turn pink and moons green.
    image.pixels_mut().for_each(|pixel| pixel.0.swap(1, 2));
    assert_exact(&read(&image), &daily);
    // In negative, the crescent is the warmer one.
    let mut image = daily.paint();
    imageops::invert(&mut image);
    assert_exact(&read(&image), &daily);
}

#[test]
fn the_stripes_of_a_mistake_hide_no_tango_symbol_and_make_no_sign() {
    for daily in [started(&Tango, 0), started(&Tango, 1)] {
        let (mut image, row) = (daily.paint(), daily.grid().corner(4, 0).y as u32..daily.grid().corner(5, 0).y as u32);
        let (page, area) = (*image.get_pixel(0, 0), daily.grid().bbox());
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            if row.contains(&y)
                && (area.x..area.x + area.width).contains(&(x as i32))
                && (x + y) % 15 < 3
                && *pixel == page
            {
                pixel.0 = [0, 1, 2]
                    .map(|channel| (0.6 * f32::from(page[channel]) + 0.4 * [209.0, 17.0, 36.0][channel]) as u8);
            }
        }
        assert_exact(&read(&image), &daily);
    }
}

/// A generated puzzle with its JSON changed.
fn changed(game: AnyGame, change: impl Fn(&mut Map<String, Value>)) -> Daily {
    let daily = fresh(game, 0);
    let mut facts = daily.facts();
    change(&mut facts);
    facts.extend([("kind".into(), json!(game.id())), ("size".into(), json!(6))]);
    Daily::fresh(text::parse(&Value::from(facts).to_string(), None).next().unwrap().unwrap().board, daily.pitch, false)
}

#[test]
fn a_clear_board_with_several_solutions_is_solved_and_keeps_the_players_work() {
    let open = [
        changed(&Tango, |facts| facts["signs"].as_array_mut().unwrap().truncate(2)),
        changed(&Zip, |facts| (facts["walls"], facts["numbers"]) = (json!([]), json!([[0, 0], [2, 3], [5, 0]]))),
        changed(&Patches, |facts| {
            facts["clues"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .for_each(|clue| (clue[2], clue[3]) = (json!("any"), json!(null)));
        }),
    ];
    for daily in open {
        let reading = read(&daily.paint());
        assert_exact(&reading, &daily);
        assert!(reading.board.solve(&reading.marks).unwrap().are_several());
    }
    // The player has gone the generated puzzle's way, which is one of many here.
    let open = changed(&Tango, |facts| facts["signs"] = json!([]));
    let marks = half_played(&fresh(&Tango, 0).board);
    let reading = read(&Daily { marks: marks.clone(), ..open }.paint());
    let answer = reading.board.solve(&reading.marks).unwrap().into_first().unwrap();
    assert!(marks.iter().zip(answer).all(|(&mark, right)| mark == Mark::Empty || mark == right));
}

#[test]
fn one_shaded_symbol_may_be_the_pointers_and_the_guess_reads_back() {
    let daily = changed(&Tango, |facts| {
        facts["signs"].as_array_mut().unwrap().truncate(2);
        facts["locked"].as_array_mut().unwrap().truncate(1);
    });
    let sandbox = Sandbox::new();
    daily.paint().save(sandbox.path("a.png")).unwrap();
    let report = &sandbox.run(&["solve", "--json", "a.png"]).json()[0];
    assert_eq!((&report["status"], &report["reason"]), (&json!("unsure"), &json!("ambiguous")));
    let guess = text::parse(&report["guess"].to_string(), None).next().unwrap().unwrap();
    assert_eq!(guess.board.rows(), daily.board.rows());
}

#[test]
fn a_patch_over_the_last_disc_is_a_cover() {
    for seed in seeds(12) {
        let daily = fresh(&Zip, seed);
        let (mut image, last) =
            (daily.paint(), *daily.board.downcast::<zip::Board>().unwrap().numbers().last().unwrap());
        let corners =
            [(-0.4, -0.4), (0.4, -0.4), (0.4, 0.4), (-0.4, 0.4)].map(|(u, v)| daily.grid().frame(last).point(u, v));
        Canvas::new(&mut image).polygon(&corners, [255; 3]);
        Canvas::new(&mut image).outline(&corners, 1.0, [150; 3]);
        let Verdict::Unsure(doubt) = see(&image) else { panic!("seed {seed} was not refused") };
        assert_eq!((doubt.refusal.reason, doubt.refusal.cells), (Reason::Covered, vec![last]), "seed {seed}");
    }
}

#[test]
fn a_cut_or_covered_board_is_refused_under_its_own_name() {
    for game in GAMES {
        let daily = fresh(game, 2);
        let (grid, mut covered) = (daily.grid(), daily.paint());
        let cut = up_to(&covered, &grid, 6.3, 8.4);
        panel(&mut covered, &grid, [2.3, 2.4, 3.5, 4.7], [235; 3]);
        for (image, reason) in [(cut, Reason::Cut), (covered, Reason::Covered)] {
            let Verdict::Unsure(doubt) = see(&image) else { panic!("{game:?} was not refused as {reason:?}") };
            assert_eq!((doubt.game, doubt.refusal.reason), (game, reason));
        }
    }
}

#[test]
fn no_corner_of_a_board_is_a_smaller_board() {
    for (game, seed) in GAMES.into_iter().flat_map(|game| seeds(6).map(move |seed| (game, seed))) {
        let daily = fresh(game, seed);
        let end = (daily.board.size() - 1 - seed as usize % 2) as f32 + 0.02 * seed as f32;
        assert!(see(&up_to(&daily.paint(), &daily.grid(), end, end)).sure().is_none(), "{game:?}, seed {seed}");
    }
}

#[test]
fn a_crop_that_ends_at_the_board_or_just_past_it_is_read() {
    for (game, seed) in GAMES.into_iter().flat_map(|game| seeds(4).map(move |seed| (game, seed))) {
        let daily = fresh(game, seed);
        let crop = Picture::from_rgb(daily.paint()).unwrap().crop(daily.grid().bbox().grown(seed as i32)).unwrap();
        assert_exact(&read(&crop.to_rgb()), &daily);
    }
}

#[test]
fn a_glance_follows_the_moves_and_notices_a_cover_and_a_scroll() {
    for game in GAMES {
        let (before, after) = (fresh(game, 0), started(game, 0));
        let reading = read(&before.paint());
        let glance = |image: RgbImage| reader().glance(&reading, &reading.grid, &Picture::from_rgb(image).unwrap());
        let won = Daily { marks: before.board.only_solution().unwrap(), ..before.clone() };
        assert_eq!((glance(after.paint()), glance(won.paint())), (Some(after.marks), Some(won.marks)), "{game:?}");

        let mut covered = before.paint();
        panel(&mut covered, &before.grid(), [2.3, 2.3, 3.4, 3.7], [235; 3]);
        assert!(glance(covered).is_none_or(|marks| marks[Cell::new(2, 2).index(6)] == Mark::Unclear), "{game:?}");
        for by in [before.pitch / 3, before.pitch] {
            let mut scrolled = before.paint();
            imageops::replace(&mut scrolled, &before.paint(), 0, -i64::from(by));
            assert_eq!(glance(scrolled), None, "{game:?} by {by}");
        }
    }
}
