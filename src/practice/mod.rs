//! The practice page and its loopback server: Queens and Sudoku to try the bot on, with switches that misbehave.

mod deal;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::time::Duration;

use deal::Deal;

/// A connection that says nothing for this long is closed.
const IDLE: Duration = Duration::from_secs(60);
/// Room for a browser's headers, with the cookies that other local servers have left.
const LONGEST_REQUEST: u64 = 256 << 10;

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
    cause: std::io::Error,
}

pub struct Practice {
    listener: TcpListener,
    address: SocketAddr,
}

impl Practice {
    /// Listens on loopback only. Port 0 is any free one.
    pub fn listen(port: u16) -> Result<Self, ListenError> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let practice = listener.and_then(|listener| Ok(Self { address: listener.local_addr()?, listener }));
        practice.map_err(|cause| ListenError { port, cause })
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Answers requests for as long as the process lives.
    pub fn serve(&self) {
        for stream in self.listener.incoming().flatten() {
            // A thread each, because browsers open connections ahead of need. One that fails is the browser's to retry.
            let _ = std::thread::Builder::new().spawn(move || respond(&stream));
        }
    }
}

/// One request a connection, and only GET: so little of HTTP that a server crate would be the larger risk.
fn respond(mut stream: &TcpStream) -> std::io::Result<()> {
    stream.set_read_timeout(Some(IDLE))?;
    let lines = BufReader::new(stream.take(LONGEST_REQUEST)).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let Some(request) = head.first() else { return Ok(()) };
    let (status, kind, body) = match request.split(' ').collect::<Vec<_>>()[..] {
        ["GET", url, _] => answer(url),
        _ => (400, "text/plain", "Only GET is understood.".into()),
    };
    let response = format!(
        "HTTP/1.1 {status} \r\nContent-Type: {kind}; charset=utf-8\r\nContent-Length: {}\r\nConnection: close\r\n\
         Content-Security-Policy: default-src 'self'\r\nX-Content-Type-Options: nosniff\r\n\
         Cache-Control: no-store\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(response.as_bytes())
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
