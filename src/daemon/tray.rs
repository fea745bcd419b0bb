//! The daemon's tray icon: what it shows in each state, and what its items do.

use std::error::Error;
use std::ffi::OsStr;
use std::sync::{Arc, OnceLock};

use super::dispatcher::{Command, Dispatcher, State};
use super::{Job, Reply};
use crate::app::Exit;
use crate::app::live::set_autostart;
use crate::desktop::{self, DesktopError, MenuItem, Tray, TrayView};
use crate::practice::Practice;
use crate::printable::one_line;
use crate::render::{self, Activity};
use crate::settings::Settings;

const WHY: &str = "why";
const CANCEL: &str = "cancel";
const PRACTICE: &str = "practice";
const SETTINGS: &str = "settings";
const AUTOSTART: &str = "autostart";
const QUIT: &str = "quit";
/// A menu does not wrap its items, so an outcome is broken into lines of this many ems.
const LINE: f32 = 30.0;

/// Each job's name, and its keys.
type Bound = Vec<(&'static str, String)>;

pub struct DaemonTray {
    tray: Tray,
    shown: TrayView,
    bound: Bound,
}

impl DaemonTray {
    pub fn open(dispatcher: &Dispatcher, bound: Bound) -> Result<Self, DesktopError> {
        note_autostart(dispatcher);
        let (state, dispatcher) = (dispatcher.state().clone(), dispatcher.clone());
        let shown = view(&state, &bound);
        let chosen = move |id: &str| {
            if let Err(error) = act(id, &dispatcher) {
                dispatcher.log.announce("menu", &Reply::new(Exit::Failed, error));
            }
        };
        Ok(Self { tray: Tray::open(&shown, Arc::new(chosen))?, shown, bound })
    }

    pub fn show(&mut self, state: &State) {
        let view = view(state, &self.bound);
        // A panel that has gone takes nothing from the daemon.
        if view != self.shown && self.tray.show(&view).is_ok() {
            self.shown = view;
        }
    }
}

/// The answer is kept in the state, since the menu is made afresh at every change.
fn note_autostart(dispatcher: &Dispatcher) {
    let is_on = desktop::autostart_entry().is_ok_and(|(_, is_on)| is_on);
    dispatcher.update(|state| state.starts_at_login = is_on);
}

fn view(state: &State, bound: &Bound) -> TrayView {
    let (activity, doing) = match (&state.running, &state.latest) {
        (Some((job, _)), _) => (Activity::Working, format!("working on {}", job.name())),
        (None, Some((job, reply))) if reply.exit != Exit::Done => (Activity::Failed, format!("{} failed", job.name())),
        (None, _) => (Activity::Idle, "idle".into()),
    };
    let item = |id: &'static str, is_usable: bool, label: &str| MenuItem {
        id: is_usable.then_some(id),
        label: label.into(),
        checked: None,
    };
    let job = |job: Job| {
        let keys = bound.iter().find(|(name, _)| *name == job.name()).map(|(_, keys)| format!(" ({})", one_line(keys)));
        item(job.name(), state.running.is_none(), &format!("{}{}", job.label(), keys.unwrap_or_default()))
    };
    let mut jobs: Vec<MenuItem> = Job::ALL.map(job).into();
    jobs.extend(state.is_showing.then(|| item(Job::Hide.name(), true, Job::Hide.label())));
    jobs.extend(state.running.is_some().then(|| item(CANCEL, true, "Stop the job")));
    let latest =
        state.latest.as_ref().map_or("No job yet".into(), |(job, reply)| format!("{}: {}", job.name(), reply.text));
    let mut outcome: Vec<MenuItem> =
        render::wrap(&one_line(&latest), 1.0, LINE).iter().map(|line| item("", false, line)).collect();
    outcome.push(item(WHY, state.can_explain, "Why did it fail?"));
    let others = vec![
        item(PRACTICE, true, "Open the practice page"),
        item(SETTINGS, true, "Open the settings file"),
        MenuItem { checked: Some(state.starts_at_login), ..item(AUTOSTART, true, "Start at login") },
    ];
    let menu = vec![jobs, outcome, others, vec![item(QUIT, true, "Quit")]];
    TrayView { icon: render::icon(activity), tooltip: format!("queensbot: {doing}"), menu }
}

fn act(id: &str, dispatcher: &Dispatcher) -> Result<(), Box<dyn Error>> {
    match id {
        WHY => dispatcher.send(Command::ExplainFailure),
        CANCEL => drop(dispatcher.cancel()),
        PRACTICE => open(practice_url()?.as_ref())?,
        // A Mac has no program for TOML files, and has to be asked for its text editor.
        SETTINGS if cfg!(target_os = "macos") => {
            std::process::Command::new("/usr/bin/open").arg("-t").arg(Settings::file_to_edit()?).status()?;
        }
        SETTINGS => open(Settings::file_to_edit()?.as_os_str())?,
        AUTOSTART => {
            let was_on = dispatcher.state().starts_at_login;
            set_autostart(!was_on)?;
            note_autostart(dispatcher);
        }
        QUIT => dispatcher.close(Exit::Done),
        job => drop(Job::named(job).map(|job| dispatcher.submit(job))),
    }
    Ok(())
}

/// The page is served from the first time that it is asked for.
fn practice_url() -> Result<&'static str, Box<dyn Error>> {
    static URL: OnceLock<String> = OnceLock::new();
    if let Some(url) = URL.get() {
        return Ok(url);
    }
    let practice = Practice::listen(0)?;
    let url = URL.get_or_init(|| practice.url());
    std::thread::spawn(move || practice.serve());
    Ok(url)
}

/// Opens a file, a folder or an address with the user's own program for it.
pub fn open(what: &OsStr) -> Result<(), String> {
    open::that_detached(what).map_err(|error| format!("cannot open {what:?}: {error}; open it by hand"))
}
