//! Finds Tesseract's shared library and its data, and binds the part of its C API that is used.

use std::ffi::{c_char, c_float, c_int, c_void};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

#[cfg(not(target_arch = "wasm32"))]
use libloading::Library;

use super::ReadError;

/// Names the shared library, for an installation that is not found.
const OVERRIDE: &str = "QUEENSBOT_TESSERACT";

#[cfg(not(target_arch = "wasm32"))]
const NO_MESSAGES: c_int = 6;

pub type Handle = *mut c_void;

macro_rules! api {
    ($($field:ident = $name:literal: fn($($argument:ty),*) $(-> $result:ty)?;)*) => {
        pub struct Api {
            $(pub $field: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
            /// OpenMP's switch, if this build uses it.
            pub set_parallel_depth: Option<unsafe extern "C" fn(c_int)>,
            /// The language data beside the library, where the installer leaves it without telling Tesseract.
            pub data: Option<PathBuf>,
            #[cfg(not(target_arch = "wasm32"))]
            _library: Library,
        }

        #[cfg(not(target_arch = "wasm32"))]
        impl Api {
            fn bind(library: Library, data: Option<PathBuf>) -> Result<Self, libloading::Error> {
                // SAFETY: the signatures are those of `capi.h`, `allheaders.h` and `omp.h`, and the library is kept beside the pointers.
                unsafe {
                    // Leptonica, which Tesseract brings, would print its own remarks on odd pictures.
                    library.get::<unsafe extern "C" fn(c_int) -> c_int>(b"setMsgSeverity").map(|set| set(NO_MESSAGES)).ok();
                    let set_parallel_depth = library.get(b"omp_set_max_active_levels").ok().map(|symbol| *symbol);
                    Ok(Self { $($field: *library.get($name)?,)* set_parallel_depth, data, _library: library })
                }
            }
        }
    };
}

api! {
    version = b"TessVersion": fn() -> *const c_char;
    create = b"TessBaseAPICreate": fn() -> Handle;
    delete = b"TessBaseAPIDelete": fn(Handle);
    init = b"TessBaseAPIInit4": fn(Handle, *const c_char, *const c_char, c_int, *const *const c_char, c_int,
        *const *const c_char, *const *const c_char, usize, c_int) -> c_int;
    set_variable = b"TessBaseAPISetVariable": fn(Handle, *const c_char, *const c_char) -> c_int;
    set_layout = b"TessBaseAPISetPageSegMode": fn(Handle, c_int);
    set_image = b"TessBaseAPISetImage": fn(Handle, *const u8, c_int, c_int, c_int, c_int);
    set_resolution = b"TessBaseAPISetSourceResolution": fn(Handle, c_int);
    recognise = b"TessBaseAPIRecognize": fn(Handle, Handle) -> c_int;
    results = b"TessBaseAPIGetIterator": fn(Handle) -> Handle;
    delete_results = b"TessResultIteratorDelete": fn(Handle);
    next = b"TessResultIteratorNext": fn(Handle, c_int) -> c_int;
    text = b"TessResultIteratorGetUTF8Text": fn(Handle, c_int) -> *mut c_char;
    delete_text = b"TessDeleteText": fn(*mut c_char);
    place = b"TessResultIteratorGetPageIterator": fn(Handle) -> Handle;
    bounds = b"TessPageIteratorBoundingBox": fn(Handle, c_int, *mut c_int, *mut c_int, *mut c_int, *mut c_int) -> c_int;
    choices = b"TessResultIteratorGetChoiceIterator": fn(Handle) -> Handle;
    delete_choices = b"TessChoiceIteratorDelete": fn(Handle);
    next_choice = b"TessChoiceIteratorNext": fn(Handle) -> c_int;
    choice_text = b"TessChoiceIteratorGetUTF8Text": fn(Handle) -> *const c_char;
    choice_confidence = b"TessChoiceIteratorConfidence": fn(Handle) -> c_float;
}

/// The API. It is never unloaded; a failure is not remembered, so a daemon notices when Tesseract is installed.
pub fn api() -> Result<&'static Api, ReadError> {
    static API: OnceLock<Api> = OnceLock::new();
    if let Some(api) = API.get() {
        return Ok(api);
    }
    let (places, cause) = match std::env::var_os(OVERRIDE) {
        Some(path) => (vec![PathBuf::from(path)], format!("the library that {OVERRIDE} names could not be loaded")),
        None => (usual_places(), "its library was not found".into()),
    };
    let api = places.iter().find_map(|path| load(path)).ok_or_else(|| missing(cause))?;
    Ok(API.get_or_init(|| api))
}

/// WebAssembly loads no libraries.
#[cfg(target_arch = "wasm32")]
fn load(_: &Path) -> Option<Api> {
    None
}

#[cfg(not(target_arch = "wasm32"))]
fn load(path: &Path) -> Option<Api> {
    let data = path.parent().filter(|_| path.is_absolute()).map(|folder| folder.join("tessdata"));
    let library = open(path).ok()?;
    Api::bind(library, data.filter(|data| data.is_dir() && std::env::var_os("TESSDATA_PREFIX").is_none())).ok()
}

/// On Windows the library's own dependencies lie beside it, where the loader looks only if it is told to.
#[cfg(not(target_arch = "wasm32"))]
fn open(path: &Path) -> Result<Library, libloading::Error> {
    #[cfg(windows)]
    use libloading::os::windows;
    // SAFETY: Tesseract's initialisers ask nothing of the process that loads it.
    unsafe {
        #[cfg(windows)]
        return windows::Library::load_with_flags(path, windows::LOAD_WITH_ALTERED_SEARCH_PATH).map(Library::from);
        #[cfg(not(windows))]
        Library::new(path)
    }
}

/// A bare name leaves the search to the system.
fn usual_places() -> Vec<PathBuf> {
    let under = |variable: &str, folder: &str| std::env::var_os(variable).map(|root| PathBuf::from(root).join(folder));
    let (mut folders, names): (Vec<PathBuf>, &[&str]) = match std::env::consts::OS {
        "windows" => {
            let own = std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
            let installed = [
                own.clone(),
                own.map(|folder| folder.join("Tesseract-OCR")),
                under("ProgramFiles", "Tesseract-OCR"),
                under("LOCALAPPDATA", r"Programs\Tesseract-OCR"),
            ];
            let on_path = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect::<Vec<_>>();
            let folders = installed.into_iter().flatten().chain(on_path).filter(|folder| folder.is_absolute());
            (folders.collect(), &["libtesseract-5.dll", "libtesseract-5.5.dll", "libtesseract-4.dll"])
        }
        "macos" => {
            let folders = ["/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib"];
            (folders.map(PathBuf::from).into(), &["libtesseract.5.dylib", "libtesseract.dylib"])
        }
        _ => {
            let folders = ["", "/home/linuxbrew/.linuxbrew/lib"];
            (
                folders.map(PathBuf::from).into(),
                &["libtesseract.so.5", "libtesseract.so.5.5", "libtesseract.so.4", "libtesseract.so"],
            )
        }
    };
    folders.extend(under("HOMEBREW_PREFIX", "lib"));
    folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name))).collect()
}

pub fn missing(cause: String) -> ReadError {
    let install = match std::env::consts::OS {
        "windows" => "winget install UB-Mannheim.TesseractOCR",
        "macos" => "brew install tesseract",
        _ => "sudo apt install tesseract-ocr",
    };
    ReadError::Tesseract { cause, install }
}
