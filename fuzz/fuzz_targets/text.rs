//! Any bytes as a file: decoding, then parsing. A puzzle that is found must read back from its own text form.
#![no_main]

use queensbot::unstable::games::{self, text};
use queensbot::unstable::input::{self, MemoryBudget, Payload};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(Payload::Text(text)) = input::decode(bytes.to_vec(), &mut MemoryBudget::default().join()) else { return };
    for game in games::ALL.iter().copied().map(Some).chain([None]) {
        let found: Vec<_> = text::parse(&text, game).collect();
        assert!(!found.is_empty(), "every text gives a puzzle or an error");
        for parsed in found.into_iter().flatten() {
            let rows = parsed.board.rows();
            let again = text::parse(&rows.join("\n"), Some(parsed.board.game())).next();
            // Sixteen sparse rows may also be sixteen small puzzles.
            if rows.len() != 16 {
                assert_eq!(again.and_then(Result::ok).map(|again| again.board.rows()), Some(rows));
            }
        }
    }
});
