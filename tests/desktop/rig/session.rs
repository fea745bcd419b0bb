//! A display server and a home folder of the test's own, and running programs in them.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;
use rustix::process::{Pid, Signal};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, ImageFormat};

use super::{eventually, until};

/// Sway refuses to run as root.
const NOBODY: u32 = 65534;

/// A process that is ended, with all of its children, when this is dropped.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let child = command.process_group(0).spawn();
        Self(child.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}; scripts/test installs it")))
    }

    pub fn signal(&self, signal: Signal) {
        rustix::process::kill_process(Pid::from_child(&self.0), signal).unwrap();
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        eventually("the process ends", || self.0.try_wait().unwrap()).code()
    }

    pub fn first_line(&mut self) -> String {
        BufReader::new(self.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            let (group, deadline) = (Pid::from_child(&self.0), Instant::now() + Duration::from_secs(5));
            let _ = rustix::process::kill_process_group(group, Signal::TERM);
            // Openbox now and then misses the signal.
            while matches!(self.0.try_wait(), Ok(None)) {
                if Instant::now() > deadline {
                    let _ = rustix::process::kill_process_group(group, Signal::KILL);
                }
                std::thread::sleep(Duration::from_millis(5));
            }
        }
    }
}

/// How a program ended, and what it said.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        Self { status: output.status.code(), out, err }
    }

    /// Asserts the exit status, and that `words` were said.
    #[track_caller]
    pub fn expect(self, status: i32, words: &str) -> Self {
        assert_eq!(self.status, Some(status), "{self:?}");
        self.expect_words(words)
    }

    #[track_caller]
    pub fn expect_words(self, words: &str) -> Self {
        assert!(self.out.contains(words) || self.err.contains(words), "no {words:?} in {self:?}");
        self
    }
}

pub struct Session {
    /// Ended last to first.
    servers: Vec<Running>,
    variables: Vec<(&'static str, OsString)>,
    user: Option<u32>,
    program: PathBuf,
    home: tempfile::TempDir,
}

impl Session {
    /// A home, with no display and no session bus.
    pub fn bare() -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut variables: Vec<_> = ["HOME", "XDG_RUNTIME_DIR", "TMPDIR"].map(|name| (name, home.path().into())).into();
        variables.push(("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/bus", home.path().display()).into()));
        variables.push(("PATH", std::env::var_os("PATH").unwrap_or_default()));
        variables.push(("LANG", "C.UTF-8".into()));
        let program = env!("CARGO_BIN_EXE_queensbot").into();
        Self { servers: Vec::new(), variables, user: None, program, home }
    }

    /// Xvfb at a size such as `1280x900`, and openbox.
    pub fn x11(size: &str) -> Self {
        let mut session = Self::bare();
        let mut xvfb = session.command("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", &format!("{size}x24")]);
        let number = session.serve(xvfb.stdout(Stdio::piped())).first_line();
        session.set("DISPLAY", format!(":{number}"));
        session.serve(session.command("openbox").stdout(Stdio::null()));
        let (connection, root) = session.connect();
        let check = connection.intern_atom(false, b"_NET_SUPPORTING_WM_CHECK").unwrap().reply().unwrap().atom;
        let manager = || connection.get_property(false, root, check, AtomEnum::WINDOW, 0, 1).unwrap().reply().unwrap();
        until("openbox is running", || manager().value_len > 0);
        session
    }

    /// Headless sway. In `config`, `$queensbot` is the program.
    pub fn sway(config: &str) -> Self {
        let mut session = Self::bare();
        if rustix::process::geteuid().is_root() {
            let copy = session.path("program");
            fs::copy(&session.program, &copy).unwrap();
            std::os::unix::fs::chown(session.home.path(), Some(NOBODY), Some(NOBODY)).unwrap();
            (session.user, session.program) = (Some(NOBODY), copy);
        }
        let config = format!("xwayland disable\nset $queensbot {}\n{config}\n", session.program.display());
        session.start_bus();
        fs::write(session.path("sway.conf"), config).unwrap();
        let mut sway = session.command("sway");
        sway.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman"), ("WLR_LIBINPUT_NO_DEVICES", "1")]);
        session.serve(sway.arg("--config").arg(session.path("sway.conf")).stdout(Stdio::null()));
        until("sway is running", || session.path("wayland-1").exists());
        session.set("WAYLAND_DISPLAY", "wayland-1");
        session
    }

    /// Starts a private session bus, on which no service starts by itself, and returns its address.
    pub fn start_bus(&mut self) -> String {
        let policy = "<allow user='*'/><allow send_destination='*'/><allow receive_sender='*'/><allow own='*'/>";
        let listen = format!("<listen>unix:path={}</listen>", self.path("bus").display());
        let config = format!("<busconfig>{listen}<policy context='default'>{policy}</policy></busconfig>");
        fs::write(self.path("bus.conf"), config).unwrap();
        let mut bus = self.command("dbus-daemon");
        bus.args(["--nofork", "--print-address", "--config-file"]).arg(self.path("bus.conf"));
        self.serve(bus.stdout(Stdio::piped())).first_line()
    }

    /// Starts PipeWire, on a session bus, with the X display as a video source. Returns that source's node.
    pub fn stream_display(&mut self) -> u32 {
        self.serve(&mut self.command("pipewire"));
        until("PipeWire is running", || self.path("pipewire-0").exists());
        self.serve(self.command("wireplumber").stdout(Stdio::null()));
        self.write("stream.c", include_str!("stream.c"));
        let mut compile = self.command("sh");
        compile.args(["-c", "cc -Wall -Werror stream.c -o stream $(pkg-config --cflags --libs libpipewire-0.3 x11)"]);
        assert!(compile.status().unwrap().success(), "scripts/test installs what this needs");
        self.serve(&mut self.command("./stream"));
        eventually("the display is a node", || {
            let all: Vec<serde_json::Value> = serde_json::from_str(&self.run("pw-dump")).ok()?;
            let mut nodes = all.iter().filter(|object| object["type"] == "PipeWire:Interface:Node");
            Some(nodes.find(|node| node["info"]["props"]["node.name"] == "display")?["id"].as_u64()? as u32)
        })
    }

    /// Runs `command` for as long as the session.
    pub fn serve(&mut self, command: &mut Command) -> &mut Running {
        self.servers.push(Running::start(command.stderr(Stdio::null())));
        self.servers.last_mut().unwrap()
    }

    pub fn set(&mut self, name: &'static str, value: impl Into<OsString>) {
        self.variables.push((name, value.into()));
    }

    pub fn display(&self) -> Option<&str> {
        self.variables.iter().find(|(name, _)| *name == "DISPLAY").and_then(|(_, value)| value.to_str())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.home.path().join(name)
    }

    /// Writes a file in the home folder, and returns its path.
    pub fn write(&self, name: &str, text: &str) -> String {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path.display().to_string()
    }

    /// A command that knows nothing of the real user's desktop.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.variables.iter().cloned()).current_dir(self.home.path()).stdin(Stdio::null());
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }

    /// Runs a command line, split at spaces, that must succeed. Returns its output.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        let mut words = line.split(' ');
        Ran::of(self.command(words.next().unwrap()).args(words)).expect(0, "").out
    }

    pub fn bot_command(&self, arguments: &str) -> Command {
        // Tests that were started under `nohup` would pass on its ignored hang-up.
        let mut command = self.command("/usr/bin/env");
        command.arg("--default-signal").arg(&self.program).args(arguments.split_whitespace());
        command
    }

    pub fn bot(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.bot_command(arguments))
    }

    /// Starts the program with its standard error going to the file `log`.
    pub fn start_bot(&self, arguments: &str, log: &str) -> Running {
        let log = File::create(self.path(log)).unwrap();
        Running::start(self.bot_command(arguments).stdout(Stdio::null()).stderr(log))
    }

    fn connect(&self) -> (impl Connection + use<>, u32) {
        connect(self.display().unwrap())
    }

    pub fn screenshot(&self) -> RgbImage {
        self.display().map(x11_screenshot).unwrap_or_else(|| {
            let png = self.command("grim").args(["-t", "png", "-l", "0", "-"]).output().unwrap().stdout;
            image::load_from_memory(&png).unwrap_or_default().into_rgb8()
        })
    }

    /// Whether any pixel on screen has this colour.
    pub fn shows(&self, colour: [u8; 3]) -> bool {
        self.screenshot().pixels().any(|pixel| pixel.0 == colour)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        while self.servers.pop().is_some() {}
    }
}

fn connect(display: &str) -> (impl Connection + use<>, u32) {
    let (connection, screen) = x11rb::connect(Some(display)).unwrap();
    let root = connection.setup().roots[screen].root;
    (connection, root)
}

pub fn x11_screenshot(display: &str) -> RgbImage {
    let (connection, root) = connect(display);
    let size = connection.get_geometry(root).unwrap().reply().unwrap();
    let image = connection.get_image(ImageFormat::Z_PIXMAP, root, 0, 0, size.width, size.height, !0);
    let rgb = image.unwrap().reply().unwrap().data.chunks(4).flat_map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect();
    RgbImage::from_raw(size.width.into(), size.height.into(), rgb).unwrap()
}
