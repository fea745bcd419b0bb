//! The flags that scripts use on a live desktop, and the themes and settings that apply with none.

use std::fs::DirEntry;

use serde_json::{Value, json};

use crate::rig::{Daemon, Ran, Rig, Session, until};
use crate::win;

fn parsed(ran: Ran) -> Value {
    serde_json::from_str(&ran.out).unwrap()
}

#[test]
fn status_and_trigger_answer_in_json() {
    let session = Session::x11("640x480");
    assert_eq!(parsed(session.bot("status --json").expect(1, ""))["running"], false);
    let _daemon = Daemon::start(&session, "--wait 0");
    let outcome = parsed(session.bot("trigger play --wait --json").expect(1, ""));
    assert_eq!(
        [&outcome["job"], &outcome["status"], &outcome["exit"]],
        [&json!("play"), &json!("no-board"), &json!(1)]
    );
    let status = parsed(session.bot("status --json").expect(0, ""));
    assert_eq!([&status["hotkeys"]["play"], &status["latest"]["job"]], ["ctrl+alt+q", "play"]);
}

#[test]
fn a_region_and_a_monitor_narrow_the_search_and_a_copy_outlives_the_command() {
    let rig = Rig::open("size=7");
    let bbox: Vec<u32> = serde_json::from_value(parsed(rig.bot("solve --json --monitor 1"))["bbox"].take()).unwrap();
    rig.bot("solve --monitor 2").expect(2, "no monitor 2");
    rig.bot("solve --screen --crop --copy").expect(0, "");
    let copied = rig.command("xclip").args(["-o", "-selection", "clipboard", "-t", "image/png"]).output().unwrap();
    let width = image::load_from_memory(&copied.stdout).unwrap().width();
    assert!((bbox[2]..bbox[2] * 11 / 10).contains(&width), "{width} {bbox:?}");

    rig.bot("play --region 0,0,300,900").expect(1, "board was found");
    assert_eq!(rig.record().clicks, 0);
    win(&rig, &format!("--monitor 1 --region {},{},{},{}", bbox[0], bbox[1], bbox[2], bbox[3]));

    let home = format!("HOME={}\0", rig.path(".config").parent().unwrap().display());
    let has = |process: &DirEntry, file, text: &str| {
        std::fs::read_to_string(process.path().join(file)).is_ok_and(|all| all.contains(text))
    };
    let is_keeper =
        |process: DirEntry| has(&process, "cmdline", "keep-on-clipboard") && has(&process, "environ", &home);
    let is_kept = || std::fs::read_dir("/proc").unwrap().flatten().any(is_keeper);
    assert!(is_kept());
    drop(rig);
    until("the clipboard's keeper has ended with the display", || !is_kept());
}

#[test]
fn a_saved_themes_clicks_and_the_settings_game_apply_with_no_flag() {
    let rig = Rig::open("size=7");
    let first_move = || rig.bot("play --dry-run").expect(0, "would win").out.lines().next().unwrap().to_owned();
    assert!(first_move().ends_with("(click x2)"));
    rig.bot("calibrate --screen --name site").expect(0, "saved");
    let theme = rig.path(".config/queensbot/themes/site.toml");
    let edited = std::fs::read_to_string(&theme).unwrap().replace("cycle = \"cross-queen\"", "cycle = \"queen\"");
    std::fs::write(&theme, edited).unwrap();
    assert!(first_move().ends_with("(click)"));
    std::fs::write(&theme, "version = 1\ncolour.palette = [\"#102030\"]\nclicks.cycle = \"queen\"\n").unwrap();
    assert!(first_move().ends_with("(click x2)"), "another site's theme was applied");

    rig.write(".config/queensbot/settings.toml", "version = 1\nreading.theme = \"site\"\n");
    assert!(first_move().ends_with("(click)"));
    rig.write(".config/queensbot/settings.toml", "version = 1\nreading.game = \"tango\"\n");
    rig.bot("play --dry-run").expect(1, "board was found");
    rig.bot("play --dry-run --game auto").expect(0, "would win");
}
