//! Any text as a settings file. A mistake must be reported with a line that exists, in printable words.
#![no_main]

use queensbot::unstable::settings::Settings;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(error) = Settings::parse(text) {
        assert!((1..=text.split('\n').count()).contains(&error.line));
        assert!(!error.to_string().contains(char::is_control));
    }
});
