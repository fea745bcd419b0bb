//! Chromium on the practice page. Its debugging pipe is used to load pages and read them, never to play.

use std::cell::{Cell, RefCell};
use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};

use serde_json::{Value, json};

use super::{Running, Session, TIMEOUT, eventually, until};

/// Chrome comes first, because Chromium has no usable sandbox on GitHub's Ubuntu.
const NAMES: [&str; 3] = ["google-chrome", "chromium", "chromium-browser"];
const FLAGS: &str = "--remote-debugging-pipe --no-first-run --no-default-browser-check --disable-gpu --disable-quic \
     --disable-background-networking --disable-component-update --disable-sync --disable-extensions --test-type \
     --disable-dev-shm-usage --disable-features=Translate --password-store=basic --user-data-dir=profile";

/// What the page has been through; see `record` in the page's table.js.
#[derive(Debug, serde::Deserialize)]
pub struct Record {
    pub won: bool,
    pub moves: usize,
    pub undone: usize,
    pub clicks: usize,
    pub strays: usize,
    pub likes: usize,
    pub shifted: f32,
    pub drops: usize,
    pub keys: String,
    pub modified: bool,
    pub buttons: u8,
}

pub struct Browser {
    _process: Running,
    _server: Running,
    url: String,
    requests: RefCell<ChildStdin>,
    answers: Receiver<Value>,
    sent: Cell<u64>,
    tab: Value,
}

impl Browser {
    pub fn start(session: &Session, flags: &[&str]) -> Self {
        let mut server = Running::start(session.bot_command("practice").stdout(Stdio::piped()).stderr(Stdio::null()));
        let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
        let program = NAMES.into_iter().find(|name| folders.iter().any(|folder| folder.join(name).exists()));
        let mut command = session.command("sh");
        // Only the program under test talks to the mocks on the bus.
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        // Chromium wants the pipe on descriptors 3 and 4.
        command.args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null"#, "sh"]);
        command.arg(program.expect("Chromium is not installed; scripts/test installs it"));
        command.args(FLAGS.split_whitespace()).arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox")).args(flags).arg("about:blank");
        let mut process = Running::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()));

        let (sender, answers) = mpsc::channel();
        let messages = BufReader::new(process.0.stdout.take().unwrap()).split(0).map_while(Result::ok);
        std::thread::spawn(move || {
            messages.map(|m| serde_json::from_slice(&m).unwrap()).all(|m| sender.send(m).is_ok())
        });
        let (requests, url) = (process.0.stdin.take().unwrap().into(), server.first_line());
        let mut browser =
            Self { _process: process, _server: server, url, requests, answers, sent: 0.into(), tab: Value::Null };
        let page = eventually("the browser has a tab", || {
            let targets = browser.call("Target.getTargets", json!({}));
            targets["targetInfos"].as_array()?.iter().find(|target| target["type"] == "page").cloned()
        });
        let tab = browser.call("Target.attachToTarget", json!({"targetId": page["targetId"], "flatten": true}));
        browser.tab = tab["sessionId"].clone();
        browser
    }

    fn call(&self, method: &str, params: Value) -> Value {
        let id = self.sent.replace(self.sent.get() + 1);
        let mut request = json!({"id": id, "method": method, "params": params});
        if !self.tab.is_null() {
            request["sessionId"] = self.tab.clone();
        }
        self.requests.borrow_mut().write_all(format!("{request}\0").as_bytes()).unwrap();
        let mut answers = std::iter::from_fn(|| self.answers.recv_timeout(TIMEOUT).ok());
        answers.find(|answer| answer["id"] == id).expect("the browser does not answer")["result"].take()
    }

    /// The value of a JavaScript expression in the page.
    pub fn evaluate(&self, expression: &str) -> Value {
        self.call("Runtime.evaluate", json!({"expression": expression, "returnByValue": true}))["result"]["value"]
            .take()
    }

    /// A page gets the same puzzle every time, unless `query` has a seed of its own.
    pub fn load(&self, query: &str) {
        self.evaluate("delete window.record");
        self.call("Page.navigate", json!({"url": format!("{}?{query}&seed=1", self.url)}));
        until("the page is ready", || self.evaluate("window.record?.ready") == true);
    }

    pub fn record(&self) -> Record {
        serde_json::from_value(self.evaluate("window.record")).unwrap()
    }
}
