//! Compiles the targets of `fuzz/` without libFuzzer, and gives each a few inputs, so that they keep up with the library.

// The targets say `#![no_main]`, which means nothing in a module.
#![allow(unused_attributes)]

extern crate self as libfuzzer_sys;

/// Stands in for libFuzzer's macro, and makes the target a plain function.
#[macro_export]
macro_rules! fuzz_target {
    (|$input:ident: $kind:ty| $body:block) => {
        pub fn run($input: $kind) $body
    };
}

#[path = "../fuzz/fuzz_targets/settings.rs"]
mod settings;
#[path = "../fuzz/fuzz_targets/text.rs"]
mod text;
#[path = "../fuzz/fuzz_targets/theme.rs"]
mod theme;
#[path = "../fuzz/fuzz_targets/vision.rs"]
mod vision;

#[test]
fn every_target_holds_on_a_few_inputs() {
    assert_eq!(std::fs::read_dir("fuzz/fuzz_targets").unwrap().count(), 4, "add the new target to this file");
    for input in ["", "version = 1\nx = [", "AABB\nAABC\nDACC\nDDCC", "12.4.4....4.4..1"] {
        settings::run(input);
        theme::run(input);
        text::run(input.as_bytes());
    }
    vision::run(&[]);
}
