//! The practice page and its loopback server: Queens and Sudoku to try the bot on, with switches that misbehave.

mod deal;

use std::net::{Ipv4Addr, SocketAddr};

use tiny_http::{Header, Response, Server};

pub use deal::Deal;

const SCRIPT: &str = "text/javascript";
/// Each file's path, type and text.
const FILES: [(&str, &str, &str); 7] = [
    ("/", "text/html", include_str!("page/index.html")),
    ("/page.css", "text/css", include_str!("page/page.css")),
    ("/page.js", SCRIPT, include_str!("page/page.js")),
    ("/switches.js", SCRIPT, include_str!("page/switches.js")),
    ("/table.js", SCRIPT, include_str!("page/table.js")),
    ("/queens.js", SCRIPT, include_str!("page/queens.js")),
    ("/sudoku.js", SCRIPT, include_str!("page/sudoku.js")),
];

#[derive(Debug, thiserror::Error)]
#[error("cannot listen on port {port}: {cause}; choose another with --port, or leave it out for any free one")]
pub struct ListenError {
    port: u16,
    cause: String,
}

pub struct Practice {
    server: Server,
}

impl Practice {
    /// Listens on loopback only. Port 0 is any free one.
    pub fn listen(port: u16) -> Result<Self, ListenError> {
        let server = Server::http(SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
        server.map(|server| Self { server }).map_err(|cause| ListenError { port, cause: cause.to_string() })
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.server.server_addr())
    }

    /// Answers requests for as long as the process lives.
    pub fn serve(&self) {
        for request in self.server.incoming_requests() {
            let (status, kind, body) = answer(request.url());
            let headers = [
                format!("Content-Type: {kind}; charset=utf-8"),
                "Content-Security-Policy: default-src 'self'".into(),
                "X-Content-Type-Options: nosniff".into(),
                "Cache-Control: no-store".into(),
            ];
            let mut response = Response::from_string(body).with_status_code(status);
            headers.iter().filter_map(|line| line.parse::<Header>().ok()).for_each(|line| response.add_header(line));
            // A browser that has gone away needs no answer.
            let _ = request.respond(response);
        }
    }
}

fn answer(url: &str) -> (u16, &'static str, String) {
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    if path == "/puzzle" {
        return match Deal::requested(query).and_then(|deal| serde_json::to_string(&deal).map_err(|e| e.to_string())) {
            Ok(json) => (200, "application/json", json),
            Err(mistake) => (400, "text/plain", mistake),
        };
    }
    match FILES.iter().find(|(name, ..)| *name == path) {
        Some(&(_, kind, text)) => (200, kind, text.into()),
        None => (404, "text/plain", "There is no such page.".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_puzzle_is_repeatable_by_its_seed() {
        let puzzle = |seed: u8| answer(&format!("/puzzle?game=sudoku&size=6&seed={seed}"));
        assert_eq!(puzzle(1), puzzle(1));
        assert_ne!(puzzle(1), puzzle(2));
        assert_eq!(puzzle(1).0, 200);
    }

    #[test]
    fn wrong_requests_are_told_why() {
        assert_eq!(answer("/Cargo.toml").0, 404);
        for (query, word) in [("game=go&size=9&seed=1", "game"), ("game=queens&size=x&seed=1", "size")] {
            let (status, _, text) = answer(&format!("/puzzle?{query}"));
            assert!(status == 400 && text.contains(word), "{text}");
        }
        assert_eq!(answer("/puzzle?game=queens&size=99&seed=1").0, 400);
    }
}
