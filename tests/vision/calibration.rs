//! `calibrate`, `themes` and `solve --debug`, run as a user runs them.

use image::RgbImage;
use queensbot::unstable::config::theme::{Button, Cycle, LineStyle, Sampling, Theme};
use queensbot::unstable::puzzle::Mark;
use serde_json::json;

use crate::hard_themes::{NAMES, scene};
use crate::painter::{Lines, Scene, paste};
use crate::sandbox::Sandbox;

/// Saves boards of a look into a folder, in the order of their seeds.
fn saved(sandbox: &Sandbox, folder: &str, name: &str, seeds: std::ops::Range<u64>) -> Vec<Scene> {
    std::fs::create_dir_all(sandbox.path(folder)).unwrap();
    let save = |scene: &Scene| scene.paint().save(sandbox.path(&format!("{folder}/{}.png", scene.seed))).unwrap();
    seeds.map(|seed| scene(name, seed)).inspect(save).collect()
}

/// How many boards of a folder are right, how many of those have their marks right too, and how many are wrong.
fn score(sandbox: &Sandbox, folder: &str, scenes: &[Scene]) -> [usize; 3] {
    let lines = sandbox.run(&["solve", "--json", folder]).json();
    let solved = lines.iter().zip(scenes).filter(|(line, _)| line["status"] == "solved");
    let (right, wrong): (Vec<_>, Vec<_>) =
        solved.partition(|(line, scene)| line["regions"] == json!(scene.board.rows()));
    let marks = |scene: &Scene| scene.marks.iter().filter(|mark| **mark != Mark::Empty).count();
    let listed = |line: &serde_json::Value| {
        ["queens", "crosses"].iter().map(|key| line[key].as_array().unwrap().len()).sum::<usize>()
    };
    [right.len(), right.iter().filter(|(line, scene)| listed(line) == marks(scene)).count(), wrong.len()]
}

#[test]
fn each_hard_theme_is_learnt_from_three_boards_and_reads_twenty_others() {
    let mut failed = Vec::new();
    for name in NAMES {
        let sandbox = Sandbox::new();
        saved(&sandbox, "samples", name, 0..3);
        let others = saved(&sandbox, "others", name, 10..30);
        let before = score(&sandbox, "others", &others);
        let region = if name == "lineless" { &["--region", "70,40,336,336"][..] } else { &[] };
        let run = sandbox.run(&[&["calibrate", "samples", "--name", name], region].concat());
        let after = score(&sandbox, "others", &others);
        println!("{name}: right, exact and wrong were {before:?}, and are {after:?}\n{}{}", run.out, run.err);
        failed.extend(
            (run.status != 0 || before[2] != 0 || before[1] != before[0] || after != [20, 20, 0]).then_some(name),
        );
    }
    assert_eq!(failed, [""; 0]);
}

#[test]
fn a_saved_theme_is_reported_listed_and_replaced_only_by_force() {
    let sandbox = Sandbox::new();
    saved(&sandbox, "in", "greyscale", 0..1);
    let run = sandbox.run(&["calibrate", "in/0.png", "--name", "grey"]);
    assert!(
        ["Palette       #", "Closest pair", "margin", "before: unsure", "after:  solved (7×7)"]
            .iter()
            .all(|part| run.out.contains(part)),
        "{}",
        run.out
    );
    assert_eq!(sandbox.run(&["solve", "--json", "in"]).column("theme"), ["grey"]);
    assert_eq!(sandbox.run(&["solve", "--json", "in", "--theme", "default"]).column("status"), ["unsure"]);
    assert!(sandbox.run(&["themes"]).out.lines().map(|line| line.split(' ').next().unwrap()).eq([
        "default",
        "linkedin-light",
        "linkedin-dark",
        "grey"
    ]));

    let edited = String::from_utf8(sandbox.read(".config/themes/grey.toml"))
        .unwrap()
        .replace("button = \"left\"", "button = \"right\" # since the update")
        .replace("level = false", "# my own note\nlevel = true # or not");
    sandbox.write(".config/themes/grey.toml", &edited);
    let again = sandbox.run(&["calibrate", "in/0.png", "--name", "grey"]);
    assert!(again.status == 2 && again.err.contains("--force"), "{}", again.err);
    assert_eq!(sandbox.run(&["calibrate", "in/0.png", "--name", "grey", "--force"]).status, 0);
    assert!(sandbox.run(&["themes", "grey"]).out.contains("button = \"right\""));
    assert_eq!(sandbox.read(".config/themes/grey.toml"), edited.replace("level = true", "level = false").as_bytes());

    let noted = edited.replace("palette = [", "palette = [ # from Monday\n")
        + "[board] # on my laptop\nregion = [0, 0, 99, 99]\n";
    sandbox.write(".config/themes/grey.toml", &noted);
    assert_eq!(sandbox.run(&["calibrate", "in/0.png", "--name", "grey", "--force"]).status, 0);
    let renewed = String::from_utf8(sandbox.read(".config/themes/grey.toml")).unwrap();
    assert!(
        renewed.ends_with("replaced.\n# from Monday\n# on my laptop\n") && !renewed.contains("[board]"),
        "{renewed}"
    );

    let mistyped = edited.replace("move_gap_ms", "move_gap");
    sandbox.write(".config/themes/grey.toml", &mistyped);
    let refused = sandbox.run(&["calibrate", "in/0.png", "--name", "grey", "--force"]);
    assert!(refused.status == 2 && refused.err.contains("move_gap"), "{}", refused.err);
    assert_eq!(sandbox.read(".config/themes/grey.toml"), mistyped.as_bytes());
}

#[test]
fn a_theme_vouches_only_for_its_own_colours() {
    let sandbox = Sandbox::new();
    saved(&sandbox, "in", "gaps", 0..1);
    assert_eq!(sandbox.run(&["calibrate", "in", "--name", "other"]).status, 0);
    saved(&sandbox, "ramp", "greyscale", 0..1);
    assert_eq!(sandbox.run(&["solve", "--json", "ramp"]).column("status"), ["unsure"]);
    assert_eq!(sandbox.run(&["solve", "--json", "ramp", "--theme", "linkedin-light"]).status, 1);
}

#[test]
fn no_theme_reads_an_example_in_place_of_a_doubtful_board() {
    let sandbox = Sandbox::new();
    saved(&sandbox, "in", "hatched", 0..3);
    assert_eq!(sandbox.run(&["calibrate", "in", "--name", "hatched"]).status, 0);
    let example = Scene { board: Scene::plain(5, 1).board, marks: vec![Mark::Empty; 25], ..scene("hatched", 1) };
    let mut page = RgbImage::from_pixel(980, 500, [0xF4, 0xF2, 0xEE].into());
    paste(&mut page, &example.paint(), 490, 0);
    page.save(sandbox.path("alone.png")).unwrap();
    paste(&mut page, &scene("hatched", 10).paint(), 0, 0);
    for (row, col) in [(2, 5), (5, 1)] {
        let stain = RgbImage::from_pixel(42, 42, [0xA0, 0x20, 30 * row as u8].into());
        paste(&mut page, &stain, 71 + 44 * col, 41 + 44 * row);
    }
    page.save(sandbox.path("beside.png")).unwrap();
    for theme in [&["--theme", "hatched"][..], &[]] {
        let run = sandbox.run(&[&["solve", "--json", "alone.png", "beside.png"], theme].concat());
        let statuses = run.column("status");
        assert!(statuses[0] == "solved" && statuses[1] != "solved", "{theme:?}: {}", run.out);
    }
}

#[test]
fn two_regions_of_one_colour_are_named_and_nothing_is_saved() {
    let sandbox = Sandbox::new();
    let mut scene = Scene { lines: Lines::Black(1.0, 1.0), ..Scene::plain(7, 1) };
    scene.palette[4] = scene.palette[1];
    scene.paint().save(sandbox.path("a.png")).unwrap();
    sandbox.write("a.txt", scene.board.rows().join("\n"));
    let run = sandbox.run(&["calibrate", "a.png", "--board", "a.txt", "--name", "twins"]);
    assert!(run.status == 1 && run.err.contains("region B") && run.err.contains("region E"), "{}", run.err);
    assert_eq!(sandbox.run(&["calibrate", "a.png", "--name", "twins"]).status, 1);
    assert_eq!(sandbox.list("."), ["a.png", "a.txt"]);
}

#[test]
fn a_board_without_lines_on_a_rough_page_is_found_from_its_region() {
    let (sandbox, scene) = (Sandbox::new(), scene("lineless", 1));
    let (painted, board) = (scene.paint(), scene.bbox());
    let mut page = RgbImage::from_fn(painted.width(), painted.height(), |x, y| [(x * y % 199) as u8; 3].into());
    let part = image::imageops::crop_imm(&painted, board.x as u32, board.y as u32, 337, 337).to_image();
    paste(&mut page, &part, board.x.into(), board.y.into());
    page.save(sandbox.path("a.png")).unwrap();
    let lost = sandbox.run(&["calibrate", "a.png", "--name", "flat"]);
    assert!(lost.status == 1 && lost.err.contains("--region"), "{}", lost.err);
    let run = sandbox.run(&["calibrate", "a.png", "--name", "flat", "--region", "70,40,336,336"]);
    assert!(run.status == 0 && run.err.contains("only at this place"), "{}", run.err);
    assert_eq!(sandbox.run(&["solve", "--json", "a.png"]).column("theme"), ["flat"]);
    assert_eq!(sandbox.run(&["calibrate", "a.png", "--name", "far", "--region", "400,0,300,300"]).status, 2);

    painted.save(sandbox.path("b.png")).unwrap();
    assert_eq!(sandbox.run(&["calibrate", "b.png", "--name", "flat", "--size", "8", "-o", "flat.toml"]).status, 0);
    assert_eq!(sandbox.run(&["solve", "--json", "b.png", "--theme", "flat.toml"]).column("status"), ["solved"]);
}

#[test]
fn a_broken_theme_is_reported_and_stops_only_a_run_that_asks_for_it() {
    let sandbox = Sandbox::new();
    saved(&sandbox, "in", "greyscale", 0..1);
    sandbox.run(&["calibrate", "in", "--name", "grey"]);
    sandbox.write(".config/themes/bad.toml", "version = 1\n[colour]\ntolerance = \"wide\"\n");
    let [unasked, asked] =
        [&["solve", "in"][..], &["solve", "in", "--theme", "bad"]].map(|arguments| sandbox.run(arguments));
    assert_eq!((unasked.status, asked.status), (0, 2));
    assert!([unasked.err, asked.err].iter().all(|err| err.contains("line 3") && err.contains("tolerance")));
}

#[test]
fn a_version_1_theme_loads_whole_and_is_written_back_the_same() {
    let theme = Theme::parse(include_str!("../fixtures/theme-v1.toml")).unwrap();
    assert_eq!((theme.colour.tolerance.unwrap().0, theme.colour.palette[1].0), (2.5, [0xFF, 0xC9, 0x92]));
    assert_eq!(
        (theme.colour.sampling, theme.colour.level, theme.lines.style),
        (Sampling::Average, true, LineStyle::Gaps)
    );
    assert_eq!((theme.marks.contrast.0, theme.marks.queen_width.0), (0.3, 0.4));
    assert_eq!((theme.clicks.cycle, theme.clicks.button), (Cycle::Queen, Button::Right));
    assert_eq!((theme.pacing.click_gap_ms, theme.pacing.move_gap_ms), (40, 120));
    assert_eq!(theme.board.map(|board| (board.region, board.size)), Some(([10, 20, 400, 410], Some(8))));
    assert_eq!(Theme::parse(&theme.to_toml()).unwrap(), theme);
}

#[test]
fn debug_pictures_are_written_for_each_game_and_for_none() {
    let sandbox = Sandbox::new();
    scene("greyscale", 1).paint().save(sandbox.path("q.png")).unwrap();
    crate::painter::Sheet::of(crate::painter::puzzle(2, 3, 1)).print().save(sandbox.path("s.png")).unwrap();
    image::RgbImage::new(3, 3).save(sandbox.path("n.png")).unwrap();
    assert_eq!(sandbox.run(&["solve", "q.png", "s.png", "n.png", "--debug", "seen"]).status, 1);
    let names = [
        "n-1-grids",
        "q-1-grids",
        "q-2-classes",
        "q-3-samples",
        "q-4-regions",
        "q-5-colours",
        "s-1-grids",
        "s-2-classes",
    ];
    assert_eq!(sandbox.list("seen"), names.map(|name| format!("{name}.png")));
}
