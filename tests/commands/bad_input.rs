//! Bad input gets a named error, and the inputs after it still finish.

use image::ImageFormat;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use queensbot::unstable::input::{self, MAX_FILE_BYTES, MemoryBudget};
use queensbot::unstable::output::encode;

use crate::sandbox::{QUEENS, Sandbox, figure, screenshot};

const FORMATS: [ImageFormat; 6] =
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Tiff];

/// Runs `name` and then a good input, and checks the message of the first.
fn assert_refused(sandbox: &Sandbox, name: &str, words: &str) {
    sandbox.write("good.txt", QUEENS);
    let run = sandbox.run(&["solve", "--json", name, "good.txt"]);
    assert_eq!((run.status, run.column("status")), (2, vec!["error".into(), "solved".into()]), "{name}");
    assert!(run.column("message")[0].contains(words) && run.err.contains(name), "{name}: {}", run.err);
}

#[test]
fn what_is_no_puzzle_is_refused_by_name() {
    let sandbox = Sandbox::new();
    let mut bomb = Vec::new();
    drop(png::Encoder::new(&mut bomb, 60_000, 60_000).write_header().unwrap());
    for (name, bytes, words) in [
        ("empty", b"".as_slice(), "empty"),
        ("blank", b" \r\n\n", "empty"),
        ("noise.png", &[7, 0, 200, 3, 1, 99, 0, 0, 18], "not an image"),
        ("prose.png", b"this is no picture", "not an image"),
        ("ragged.txt", b"AABB\nAAB\nDACC\nDDCC", "line 2"),
        ("bomb.png", &bomb, "60000×60000"),
        (
            "bomb.gif",
            b"GIF89a\x60\xea\x60\xea\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;",
            "60000×60000",
        ),
        ("photo.heic", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC files are not read; convert"),
        ("photo.avif", b"\0\0\0\x18ftypmif1\0\0\0\0avifmiaf", "AVIF files are not read; convert"),
        ("clip.mp4", b"\0\0\0\x14ftypisom\0\0\0\0mp41", "queensbot watch"),
        ("photo.jxl", b"\xff\x0a\0\0", "JPEG XL files are not read"),
        ("page.pdf", b"%PDF-1.7\n", "PDF files are not read"),
        ("board.svg", b"<?xml version='1.0'?><svg/>", "SVG files are not read"),
        ("sheet.zip", b"PK\x03\x04\0\0", "unpack it"),
        ("list.gz", b"\x1f\x8b\x08\0", "gunzip"),
        ("big.tiff", b"II+\0\x08\0\0\0", "TIFF image"),
    ] {
        sandbox.write(name, bytes);
        assert_refused(&sandbox, name, words);
    }
    assert_refused(&sandbox, "missing.png", "no such file");
    std::fs::create_dir(sandbox.path("hollow")).unwrap();
    assert_refused(&sandbox, "hollow", "folder is empty");
    std::fs::File::create(sandbox.path("vast")).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert_refused(&sandbox, "vast", "256 MB");
}

#[test]
fn half_an_image_is_never_read() {
    let (sandbox, image) = (Sandbox::new(), screenshot(&figure()));
    for format in FORMATS {
        let bytes = encode(&image, format).unwrap();
        sandbox.write("half", &bytes[..bytes.len() / 2]);
        assert_refused(&sandbox, "half", "truncated");
    }
}

#[test]
fn a_board_built_to_stall_the_search_meets_the_limit() {
    // Thirteen regions share twelve rows, which no local rule can see.
    let region = |row: usize, col: usize| if row < 12 { (row + col * 7) % 26 } else { 13 + (row * 3 + col) % 13 };
    let row = |row| (0..26).map(|col| char::from(b'A' + region(row, col) as u8)).chain(['\n']).collect::<String>();
    let sandbox = Sandbox::new();
    sandbox.write("stall.txt", (0..26).map(row).collect::<String>());
    assert_refused(&sandbox, "stall.txt", "search limit");
}

#[cfg(unix)]
#[test]
fn a_folder_with_a_link_loop_and_a_pipe_still_finishes() {
    let sandbox = Sandbox::new();
    sandbox.write("in/deep/z.txt", QUEENS);
    let run = sandbox.shell("ln -s .. in/deep/loop && ln -s self in/self && mkfifo in/pipe && \"$0\" solve --json in");
    assert_eq!(run.column("input"), ["in/deep/loop", "in/deep/z.txt", "in/pipe", "in/self"]);
    assert_eq!(run.column("status"), ["error", "solved", "error", "error"]);
    assert!(run.column("message")[0].contains("loop"));
}

#[cfg(unix)]
#[test]
fn a_folder_is_entered_once_and_never_left_upwards() {
    let sandbox = Sandbox::new();
    // Its first letters are those of a bitmap.
    sandbox.write("in/a/z.txt", "BMMC\nBBMC\nDBMC\nDDDC");
    sandbox.write("in/.hidden/y.txt", QUEENS);
    let run = sandbox.shell("ln -s a in/b && ln -s .. in/up && ln -s gone in/.lock && \"$0\" solve --json in");
    assert_eq!(run.column("input"), ["in/a/z.txt", "in/up"]);
    assert!(run.column("kind")[0] == "queens" && run.column("message")[1].contains("loop"), "{}", run.out);
}

#[cfg(target_os = "linux")]
#[test]
fn endless_input_is_refused_within_a_gigabyte() {
    let sandbox = Sandbox::new();
    sandbox.write("good.txt", QUEENS);
    let run = sandbox
        .shell("ulimit -v 1048576; \"$0\" solve --json --jobs 4 /dev/zero /dev/zero /dev/zero /dev/zero good.txt");
    assert_eq!(run.column("status"), ["error", "error", "error", "error", "solved"]);
    assert!(run.column("message")[..4].iter().all(|message| message.contains("256 MB")), "{}", run.out);
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_image_is_read_or_refused_in_printable_words(format in 0..FORMATS.len(), damage: [(u8, u8); 3]) {
        let image = image::RgbImage::from_fn(24, 24, |x, y| [(x * 10) as u8, (y * 10) as u8, 0].into());
        let mut bytes = encode(&image, FORMATS[format]).unwrap();
        let length = bytes.len();
        damage.into_iter().for_each(|(at, byte)| bytes[usize::from(at) % length] = byte);
        if let Err(error) = input::decode(bytes, &mut MemoryBudget::default().join()) {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}

#[test]
fn a_picture_of_one_endless_line_is_refused_by_its_length() {
    let sandbox = Sandbox::new();
    image::GrayImage::new(1, 1_000_000).save(sandbox.path("line.png")).unwrap();
    let run = sandbox.run(&["solve", "line.png"]);
    assert!(run.status == 2 && run.err.contains("65535 a side"), "{}", run.err);
}

/// Solves an input and then a good one, with this many megabytes of address space, and gives the first message.
#[cfg(target_os = "linux")]
fn message_within(megabytes: usize, bytes: &[u8]) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("large", bytes);
    sandbox.write("good.txt", QUEENS);
    let run = sandbox.shell(&format!("ulimit -v {}; \"$0\" solve --json --jobs 1 large good.txt", megabytes * 1024));
    assert_eq!(run.column("status").last().map(String::as_str), Some("solved"), "{}", run.err);
    run.column("message").remove(0)
}

#[cfg(target_os = "linux")]
#[test]
fn long_text_of_any_shape_takes_little_more_memory_than_its_file() {
    let ring = format!("{{\"type\": \"Polygon\", \"coordinates\": [[{}[0, 0]]]}}", "[8.5, 47.25], ".repeat(700_000));
    for text in [
        format!("[{}[]]", "[1,2],".repeat(1_500_000)),
        ring,
        format!("Zip\n{}", "\n".repeat(9_000_000)),
        format!("<opensudoku>{}", "<a>".repeat(1_000_000)),
        "[".repeat(9_000_000),
    ] {
        let message = message_within(200, text.as_bytes());
        assert!(message.starts_with("line "), "{message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_picture_is_refused_by_the_memory_that_its_decoding_needs() {
    let deep_png = |side: u32| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, side, side);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_depth(png::BitDepth::Sixteen);
        encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &[0x78, 0x9C]).unwrap();
        bytes
    };
    assert!(message_within(1024, &deep_png(11_000)).contains("the limit is 768 MB"));
    assert!(message_within(400, &deep_png(7_000)).contains("not enough free memory"));
    let mut jpeg = encode(&image::RgbImage::new(16, 16), ImageFormat::Jpeg).unwrap();
    let frame = jpeg.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    jpeg[frame + 1] = 0xC2;
    jpeg[frame + 5..frame + 9].copy_from_slice([11_000_u16.to_be_bytes(); 2].as_flattened());
    assert!(message_within(1024, &jpeg).contains("the limit is 768 MB"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_picture_that_there_is_no_room_to_draw_on_stops_no_other() {
    let sandbox = Sandbox::new();
    image::GrayImage::new(7_000, 7_000).save(sandbox.path("large.png")).unwrap();
    sandbox.write("good.txt", QUEENS);
    for (flags, first) in [("", "no-board"), ("--all", "error"), ("--style overlay -o out", "error")] {
        let run = sandbox.shell(&format!("ulimit -v 380000; \"$0\" solve --json --jobs 1 large.png good.txt {flags}"));
        assert_eq!(run.column("status"), [first, "solved"], "{flags}: {}", run.out);
    }
}

#[test]
fn a_missing_file_that_is_named_alone_is_no_unknown_command() {
    let run = Sandbox::new().run(&["gone.png"]);
    assert!(run.status == 2 && run.err.contains("no such file"), "{}", run.err);
}
