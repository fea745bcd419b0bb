//! The practice page and its loopback server: every game to try the bot on, with switches that misbehave.

use std::net::Ipv4Addr;

use serde_json::{Map, Value, json};
use tiny_http::{HTTPVersion, Header, Method, Response, Server};

use crate::game::GenerateError;
use crate::games;
use crate::puzzle::Mark;

const SCRIPT: &str = "text/javascript";
const JSON: &str = "application/json";
/// Each file's path, type and text. The paths are those of the source, so that the type checker can follow the imports.
const FILES: [(&str, &str, &str); 6] = [
    ("/", "text/html", include_str!("page/index.html")),
    ("/practice/page/tools.js", SCRIPT, include_str!("page/tools.js")),
    ("/practice/page/drags.js", SCRIPT, include_str!("page/drags.js")),
    ("/practice/page/page.js", SCRIPT, include_str!("page/page.js")),
    ("/practice/page/switches.js", SCRIPT, include_str!("page/switches.js")),
    ("/practice/page/table.js", SCRIPT, include_str!("page/table.js")),
];
const HEADERS: [&str; 3] =
    ["Content-Security-Policy: default-src 'self'", "X-Content-Type-Options: nosniff", "Cache-Control: no-store"];

#[derive(Debug, thiserror::Error)]
#[error("cannot listen on port {port}: {cause}; choose another with --port, or leave it out for any free one")]
pub struct ListenError {
    port: u16,
    cause: String,
}

pub struct Practice(Server);

impl Practice {
    /// Listens on loopback only. Port 0 is any free one.
    pub fn listen(port: u16) -> Result<Self, ListenError> {
        Server::http((Ipv4Addr::LOCALHOST, port))
            .map(Self)
            .map_err(|cause| ListenError { port, cause: cause.to_string() })
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.0.server_addr())
    }

    /// Answers requests for as long as the process lives.
    pub fn serve(&self) {
        for request in self.0.incoming_requests() {
            let (status, kind, body) = answer(request.url());
            let kind = format!("Content-Type: {kind}; charset=utf-8");
            let headers = HEADERS.into_iter().chain([kind.as_str()]).filter_map(|header| header.parse::<Header>().ok());
            let response = headers.fold(Response::from_data(body).with_status_code(status), Response::with_header);
            // HTTP/1.0 makes the browser hang up. Connections that it keeps open can use up the server's threads.
            // A failed answer is the browser's to retry.
            let is_head = *request.method() == Method::Head;
            let mut connection = request.into_writer();
            let _ = response
                .raw_print(&mut connection, HTTPVersion(1, 0), &[], is_head, None)
                .and_then(|()| connection.flush());
        }
    }
}

fn answer(url: &str) -> (u16, &'static str, String) {
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let all = games::ALL.iter();
    let found = match path {
        "/puzzle" => {
            return deal(query)
                .map_or_else(|mistake| (400, "text/plain", mistake), |deal| (200, JSON, deal.to_string()));
        }
        "/games" => {
            let listed =
                all.map(|game| json!({"id": game.id(), "name": game.name(), "sizes": game.generated_sizes().all}));
            Some((JSON, listed.collect::<Value>().to_string()))
        }
        "/practice/page/page.css" => Some((
            "text/css",
            [include_str!("page/page.css")].into_iter().chain(all.map(|game| game.page()[1])).collect(),
        )),
        _ => {
            let script = all
                .into_iter()
                .find(|game| path == format!("/games/{}/page.js", game.id()))
                .map(|game| (SCRIPT, game.page()[0]));
            script
                .or(FILES.iter().find(|file| file.0 == path).map(|file| (file.1, file.2)))
                .map(|(kind, text)| (kind, text.into()))
        }
    };
    found.map_or((404, "text/plain", "There is no such page.".into()), |(kind, body)| (200, kind, body))
}

/// The puzzle for a query that gives a `game`, a `size` and a `seed`.
fn deal(query: &str) -> Result<Value, String> {
    let parameter =
        |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')).unwrap_or("");
    let number = |name: &str| {
        parameter(name).parse::<u64>().map_err(|_| format!("the {name} is missing or is not a whole number"))
    };
    let game = games::named(parameter("game")).ok_or_else(|| format!("the game is {}", games::names("or")))?;
    let size = number("size")? as usize;
    let board = game.generate(size, number("seed")?).ok_or_else(|| GenerateError::Size { game, size }.to_string())?;
    let (givens, answer) = (board.givens(), board.only_solution().ok_or("the generated puzzle has no solution")?);
    let facts: Map<String, Value> =
        board.facts(&givens, Some(&answer)).into_iter().map(|(key, value)| (key.into(), value)).collect();
    let [cells, answer] = [givens, answer].map(|marks| marks.into_iter().map(Mark::number).collect::<Vec<_>>());
    Ok(json!({"size": size, "cells": cells, "answer": answer, "facts": facts}))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_deals_the_same_puzzle_for_a_seed() {
        for game in games::ALL {
            let puzzle = |seed: u8| answer(&format!("/puzzle?game={}&size=6&seed={seed}", game.id()));
            assert_eq!(puzzle(1), puzzle(1));
            assert_ne!(puzzle(1), puzzle(2));
            assert_eq!((puzzle(1).0, answer(&format!("/games/{}/page.js", game.id())).0), (200, 200));
        }
    }

    #[test]
    fn wrong_requests_are_told_why() {
        assert_eq!(answer("/Cargo.toml").0, 404);
        let game = games::ALL[0].id();
        for (game, size, word) in [("go", "9", "game"), (&game, "x", "size"), (&game, "99", "not 99")] {
            let (status, _, text) = answer(&format!("/puzzle?game={game}&size={size}&seed=1"));
            assert!(status == 400 && text.contains(word), "{text}");
        }
    }
}
